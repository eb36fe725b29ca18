#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
  int value;
  struct Node* next;
} Node;
Node* reverse(Node* list) {
  Node* done = nullptr;
  while (list) {
    Node* next = list->next;
    list->next = done;
    done = list;
    list = next;
  }
  return done;
}

int main(void) {
  Node* list = nullptr;
  for (int i = 0; i < 8; i++) {
    Node* node = malloc(sizeof(Node));
    *node = (Node){i * i, list};
    list = node;
  }
  for (list = reverse(list); list;) {
    Node* next = list->next;
    printf("%d ", list->value);
    free(list);
    list = next;
  }
}
