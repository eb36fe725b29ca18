// Prints the monthly repayment schedules of many mortgages, with amounts kept in cents.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

namespace {

struct Loan {
  long number, cents, basisPoints, months;
};

std::string money(long cents) {
  return std::to_string(cents / 100) + (cents % 100 < 10 ? ".0" : ".") +
         std::to_string(cents % 100);
}

void printSchedule(const Loan& loan) {
  double rate = static_cast<double>(loan.basisPoints) / 120'000.0;
  double share = rate / (1.0 - std::pow(1.0 + rate, -static_cast<double>(loan.months)));
  auto payment = static_cast<long>(std::ceil(static_cast<double>(loan.cents) * share));
  double percent = static_cast<double>(loan.basisPoints) / 100.0;
  std::printf("Loan %05ld: %s at %.2f%%\n", loan.number, money(loan.cents).c_str(), percent);
  long balance = loan.cents;
  for (long month = 0; month < loan.months; ++month) {
    long interest = (balance * loan.basisPoints + 60'000) / 120'000;
    long repaid = std::min(payment - interest, balance);
    balance -= repaid;
    std::printf("%ld-%02ld", 2030 + month / 12, month % 12 + 1);
    std::printf(" %10s %10s %12s\n", money(interest).c_str(), money(repaid).c_str(),
                money(balance).c_str());
  }
}

} // namespace

int main() {
  for (long number = 1; number <= 2000; ++number) {
    long cents = (80'000 + number * 7919 % 500'000) * 100;
    printSchedule({number, cents, 150 + number * 37 % 600, 180 + number % 4 * 60});
  }
}
