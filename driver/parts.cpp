#include "driver/parts.h"

#include "codegen/native/sharing.h"

#include <llvm/Support/Parallel.h>
#include <llvm/Support/ThreadPool.h>

namespace sheer::driver {
namespace {

using typed::Function;

// In bytes of source. A smaller program stays whole, so that the optimiser sees all of it.
constexpr size_t largeProgram = 48 << 10;
constexpr size_t partSize = 16 << 10;
constexpr size_t inlinedSize = 3 << 10;

class Splitter {
public:
  Splitter(const CodeOptions& options, Diagnostics& diagnostics)
      : options_(options), diagnostics_(diagnostics) {}

  llvm::Error split(const ownership::CheckedProgram& program) {
    if (llvm::Error error = addPart(std::bind_front(lower::lowerFirstPart, std::cref(program))))
      return error;
    while (!waiting_.empty())
      if (llvm::Error error =
              addPart(std::bind_front(lower::lowerLaterPart, [this] { return takeWaiting(); })))
        return error;
    return addPart(std::bind_front(lower::lowerLastPart, sites_));
  }

  llvm::Expected<std::vector<std::string>> finish() {
    threads_.wait();
    std::vector<std::string> objects;
    for (Part& part : parts_) {
      if (!part.error.empty())
        return fail(InternalError, part.error);
      objects.push_back(std::move(part.object));
    }
    return objects;
  }

private:
  struct Part {
    std::unique_ptr<Backend> backend;
    std::shared_future<void> done;
    std::string object;
    std::string error;

    void compile() {
      error = llvm::toString(backend->optimise());
      object = error.empty() ? backend->emit(llvm::CodeGenFileType::ObjectFile) : "";
      backend.reset();
    }
  };

  llvm::Error addPart(Backend::Lowering lowering) {
    // Lowering must not run far ahead, or all the IR would be in memory at once.
    if (size_t ahead = threads_.getMaxConcurrency() + 1; parts_.size() >= ahead)
      parts_[parts_.size() - ahead].done.wait();
    Part& part =
        parts_.emplace_back(std::make_unique<Backend>(options_, Backend::Names::Discarded));
    filled_ = 0;
    InliningBudget budget(options_.level > 0 ? inlinedSize : 0);
    if (llvm::Error error =
            part.backend->lower("part", [&](llvm::Module& module, lower::Options options) {
              options.firstSite = sites_.size();
              options.needsBody = [&](const Function& function) {
                return takesIn(function) || (homes_.contains(&function) && budget.admits(function));
              };
              return lowering(module, options);
            }))
      return error;
    part.backend->checkExterns(diagnostics_);
    llvm::append_range(sites_, part.backend->lowered().sites);
    share(*part.backend);
    part.done = threads_.async([&part] { part.compile(); });
    return llvm::Error::success();
  }

  /// Whether this part becomes the home of `function`. A full one still takes what is likely to be
  /// inlined or specialised where it is first used.
  bool takesIn(const Function& function) {
    if (homes_.contains(&function))
      return false;
    if (filled_ >= partSize && function.is(Function::Kind::Named) && !function.isInLibrary()) {
      waiting_.push_back(&function);
      return false;
    }
    homes_[&function] = parts_.size();
    filled_ += sizeOf(function);
    return true;
  }

  const Function* takeWaiting() {
    while (filled_ < partSize && !waiting_.empty())
      if (const Function* function = waiting_.pop_back_val(); !homes_.contains(function))
        return function;
    return nullptr;
  }

  /// Links the latest part to the others.
  void share(Backend& backend) {
    auto symbolOf = [&](const void* thing, llvm::StringRef name) {
      return name.str() + ".part." +
             std::to_string(numbers_.try_emplace(thing, numbers_.size()).first->second);
    };
    for (const auto& [function, symbol] : backend.lowered().symbols) {
      llvm::Function& lowered = *backend.module().getFunction(symbol);
      std::string shared = symbolOf(function, function->name);
      homes_.lookup(function) == parts_.size() ? native::exportAs(lowered, shared)
                                               : native::importAs(lowered, shared);
    }
    for (auto [variable, global] : backend.lowered().globals) {
      bool isNew = !numbers_.contains(variable);
      std::string shared = symbolOf(variable, variable->name);
      isNew ? native::exportAs(*global, shared) : native::importAs(*global, shared);
    }
    if (llvm::Function* entry = backend.module().getFunction(lower::entrySymbol))
      native::exportAs(*entry, lower::entrySymbol);
  }

  const CodeOptions& options_;
  Diagnostics& diagnostics_;
  /// The part that defines each function, counting from 1.
  llvm::DenseMap<const Function*, size_t> homes_;
  llvm::DenseMap<const void*, size_t> numbers_;
  llvm::SmallVector<const Function*> waiting_;
  std::vector<Span> sites_;
  size_t filled_ = 0;
  std::deque<Part> parts_;
  llvm::DefaultThreadPool threads_{llvm::parallel::strategy};
};

} // namespace

bool isLarge(const ownership::CheckedProgram& program) {
  size_t size = 0;
  for (const Function* function : program.functions)
    size += function->isInLibrary() ? 0 : std::min(sizeOf(*function), partSize);
  return size > largeProgram;
}

llvm::Expected<std::vector<std::string>> compileInParts(const ownership::CheckedProgram& program,
                                                        const CodeOptions& options,
                                                        Diagnostics& diagnostics) {
  Splitter splitter(options, diagnostics);
  if (llvm::Error error = splitter.split(program))
    return error;
  return splitter.finish();
}

} // namespace sheer::driver
