// ANTLR's lexer and parser learn as they go, and keep what they learn in tables that all threads
// share, under a lock that is taken for every character. Here each thread has tables of its own.
#pragma once

#include "frontend/syntax/antlr.h"

namespace sheer::syntax {

template <typename Base>
class UnsharedSimulator : public Base {
public:
  static void install(auto& recogniser) {
    thread_local Tables& tables =
        *new Tables(recogniser.getATN()); // freeing them would only cost time
    recogniser.setInterpreter(
        new UnsharedSimulator(&recogniser, recogniser.getATN(), tables.automata, tables.contexts));
  }

private:
  struct Tables {
    explicit Tables(const antlr4::atn::ATN& grammar) {
      for (size_t decision = 0; decision < grammar.getNumberOfDecisions(); ++decision)
        automata.emplace_back(grammar.getDecisionState(decision), decision);
    }
    std::vector<antlr4::dfa::DFA> automata;
    antlr4::atn::PredictionContextCache contexts;
  };

  using Base::Base;

protected:
  antlr4::dfa::DFAState* getExistingTargetState(antlr4::dfa::DFAState* from,
                                                size_t symbol) override {
    auto edge = from->edges.find(symbol);
    return edge == from->edges.end() ? nullptr : edge->second;
  }
};

} // namespace sheer::syntax
