// The SSA builder alone, on control flow that is made by hand.

#include "codegen/lower/variable_store.h"

#include <gtest/gtest.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace sheer::lower {
namespace {

using llvm::BasicBlock;
using llvm::PHINode;
using llvm::Value;

class SsaStore : public testing::Test {
protected:
  SsaStore() {
    enter(block());
    store->write(x, number(1));
  }

  BasicBlock* block() { return BasicBlock::Create(context, "", function); }
  Value* number(int64_t value) { return builder.getInt64(value); }
  void enter(BasicBlock* next) {
    builder.SetInsertPoint(next);
    store->seal(next);
  }

  /// `if condition { then } else { otherwise }`
  void diamond(llvm::function_ref<void()> then, llvm::function_ref<void()> otherwise) {
    std::array sides{block(), block()};
    BasicBlock* end = block();
    builder.CreateCondBr(function->getArg(0), sides[0], sides[1]);
    for (BasicBlock* side : sides) {
      enter(side);
      (side == sides[0] ? then : otherwise)();
      builder.CreateBr(end);
    }
    enter(end);
  }

  /// `while condition { body }`
  void loop(llvm::function_ref<void()> body) {
    BasicBlock* head = block();
    BasicBlock* inside = block();
    BasicBlock* end = block();
    builder.CreateBr(head);
    builder.SetInsertPoint(head);
    builder.CreateCondBr(function->getArg(0), inside, end);
    enter(inside);
    body();
    builder.CreateBr(head);
    store->seal(head);
    enter(end);
  }

  void increment() { store->write(x, builder.CreateAdd(store->read(x), number(1))); }

  /// Ends the function with `return x`, and gives what is returned.
  Value* finish() {
    llvm::ReturnInst* result = builder.CreateRet(store->read(x));
    removeTrivialPhis(*function);
    EXPECT_FALSE(llvm::verifyFunction(*function, &llvm::errs()));
    return result->getReturnValue();
  }

  size_t phiCount() const {
    size_t count = 0;
    for (const BasicBlock& each : *function)
      count += llvm::range_size(each.phis());
    return count;
  }

  llvm::LLVMContext context;
  llvm::Module module{"test", context};
  llvm::IRBuilder<> builder{context};
  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(builder.getInt64Ty(), builder.getInt1Ty(), false),
      llvm::Function::ExternalLinkage, "f", module);
  std::unique_ptr<VariableStore> store = makeSsaStore(builder);
  VariableStore::Id x = store->declare(builder.getInt64Ty(), "x", /*isMutable=*/true);
};

TEST_F(SsaStore, GivesTheLatestValueInOneBlock) {
  store->write(x, number(2));
  EXPECT_EQ(finish(), number(2));
}

TEST_F(SsaStore, JoinsDifferentValuesWithAPhi) {
  BasicBlock* then = nullptr;
  diamond(
      [&] {
        store->write(x, number(2));
        then = builder.GetInsertBlock();
      },
      [] {});
  auto* phi = llvm::dyn_cast<PHINode>(finish());
  ASSERT_NE(phi, nullptr);
  EXPECT_EQ(phi->getIncomingValueForBlock(then), number(2));
  EXPECT_EQ(phi->getIncomingValue(1 - phi->getBasicBlockIndex(then)), number(1));
}

TEST_F(SsaStore, NeedsNoPhiWhenBothSidesAgree) {
  diamond([&] { store->write(x, number(2)); }, [&] { store->write(x, number(2)); });
  EXPECT_EQ(finish(), number(2));
  EXPECT_EQ(phiCount(), 0U);
}

TEST_F(SsaStore, NeedsNoPhiInLoopsThatOnlyRead) {
  loop([&] { loop([&] { diamond([&] { store->read(x); }, [] {}); }); });
  EXPECT_EQ(finish(), number(1));
  EXPECT_EQ(phiCount(), 0U);
}

TEST_F(SsaStore, PutsOnePhiInTheHeadOfEachLoopThatWrites) {
  loop([&] { loop([&] { increment(); }); });
  finish();
  EXPECT_EQ(phiCount(), 2U);
}

TEST_F(SsaStore, ReadsBackThroughManyJoinsWithoutRecursion) {
  for (int count = 0; count < 50'000; ++count)
    diamond([] {}, [] {});
  EXPECT_EQ(finish(), number(1));
}

} // namespace
} // namespace sheer::lower
