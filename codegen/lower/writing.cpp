#include "codegen/lower/writing.h"

#include "codegen/lower/checks.h"
#include "codegen/lower/lifetimes.h"

namespace sheer::lower {

void Writer::text(llvm::StringRef text) {
  if (!text.empty())
    emitter_.callRuntime("sheer_write", nullptr,
                         {sink_, emitter_.unit.data.cString(text), emitter_.getInt64(text.size())});
}

void Writer::value(const Type* type, Value* operand, bool isQuoted, const ast::FormatSpec& spec) {
  bool isStr = type->is(TypeKind::Str);
  bool isChar = type->is(TypeKind::Char);
  if (type->isNumber())
    number(type, operand, spec);
  else if (spec != ast::FormatSpec())
    throughString(type, operand, "sheer_write_padded", emitter_.unit.data.formatSpec(spec));
  else if (isQuoted && (isStr || isChar))
    throughString(type, operand, "sheer_write_quoted", emitter_.getInt32(isStr ? '"' : '\''));
  else if (isStr)
    emitter_.callRuntime("sheer_write", nullptr,
                         {sink_, emitter_.elements(type, operand), emitter_.length(type, operand)});
  else if (isChar)
    emitter_.callRuntime("sheer_write_char", nullptr, {sink_, operand});
  else {
    // Only an optional passes `isQuoted` on: inside anything else, text is always quoted.
    bool isBare = !isQuoted && type->is(TypeKind::Optional);
    emitter_.callHelper(
        {(isBare ? "write.bare." : "write.") + type->name, type, nullptr, {"sink", "value"}},
        {sink_, operand}, [&](Emitter& inner, Values given) {
          Writer(inner, given[0], str_).composite(type, given[1], !isBare);
          return nullptr;
        });
  }
}

void Writer::number(const Type* type, Value* operand, const ast::FormatSpec& spec) {
  Value* format = emitter_.unit.data.formatSpec(spec);
  if (type->isFloat())
    emitter_.callRuntime("sheer_write_float", nullptr,
                         {sink_, emitter_.CreateFPExt(operand, emitter_.getDoubleTy(), "wide"),
                          emitter_.getInt32(type->number), format});
  else
    emitter_.callRuntime(
        "sheer_write_integer", nullptr,
        {sink_, widen(emitter_, type, operand), emitter_.getInt32(type->isSigned), format});
}

void Writer::throughString(const Type* type, Value* operand, llvm::StringRef function,
                           Value* argument) {
  if (type == str_) {
    emitter_.callRuntime(function, nullptr, {sink_, operand, argument});
    return;
  }
  Value* string = emitter_.temporary(str_, "text");
  emitter_.clear(str_, string);
  Writer(emitter_, string, str_).value(type, operand, /*isQuoted=*/false);
  throughString(str_, string, function, argument);
  emitDrop(emitter_, str_, string);
}

void Writer::quotedAt(const Type* type, Value* address) {
  value(type, emitter_.operandAt(type, address), /*isQuoted=*/true);
}

void Writer::composite(const Type* type, Value* operand, bool isQuoted) {
  switch (type->kind) {
  case TypeKind::Bool:
    emitter_.when(operand, "true", [&] { text("true"); });
    return emitter_.when(emitter_.CreateNot(operand), "false", [&] { text("false"); });
  case TypeKind::Pointer: return pointer(operand);
  case TypeKind::Vector: return vector(type, operand);
  case TypeKind::Function: return text("<" + type->name + ">");
  case TypeKind::Array:
  case TypeKind::FixedArray: return array(type, operand);
  case TypeKind::Map: return map(type, operand);
  case TypeKind::Optional:
    return emitter_.forEachVariant(type, operand, [&](unsigned variant) {
      if (variant == type->failureVariant())
        return text("none");
      value(type->element(),
            emitter_.operandAt(type->element(), emitter_.part(type, operand, 0, variant)),
            isQuoted);
    });
  case TypeKind::Enum:
    return emitter_.forEachVariant(type, operand, [&](unsigned variant) {
      text(type->variants[variant].name);
      if (!type->variants[variant].payload.empty())
        parts(type, operand, variant);
    });
  case TypeKind::Struct: text(type->record->syntax->name.text()); [[fallthrough]];
  default: return parts(type, operand, 0);
  }
}

void Writer::pointer(Value* address) {
  emitter_.when(emitter_.CreateIsNull(address), "null", [&] { text("none"); });
  emitter_.when(emitter_.CreateIsNotNull(address), "address", [&] {
    text("0x");
    emitter_.callRuntime("sheer_write_integer", nullptr,
                         {sink_, emitter_.CreatePtrToInt(address, emitter_.layout.i64),
                          emitter_.getInt32(0), emitter_.unit.data.formatSpec({.style = 'x'})});
  });
}

void Writer::parts(const Type* type, Value* address, unsigned variant) {
  TypeList types = type->partsOf(variant);
  text("(");
  for (auto [index, part] : llvm::enumerate(types)) {
    text((index == 0 ? "" : ", ") +
         (type->is(TypeKind::Struct) ? type->fields[index].name + ": " : ""));
    quotedAt(part, emitter_.part(type, address, index, variant));
  }
  text(type->is(TypeKind::Tuple) && types.size() == 1 ? ",)" : ")");
}

void Writer::vector(const Type* type, Value* lanes) {
  text(type->name + "(");
  emitter_.forEachIndex(emitter_.length(type, lanes), [&](Value* index) {
    emitter_.when(emitter_.CreateIsNotNull(index), "comma", [&] { text(", "); });
    value(type->lane(), emitter_.CreateExtractElement(lanes, index, "lane"), /*isQuoted=*/true);
  });
  text(")");
}

void Writer::array(const Type* type, Value* address) {
  text("[");
  emitter_.forEachIndex(emitter_.length(type, address), [&](Value* index) {
    emitter_.when(emitter_.CreateIsNotNull(index), "comma", [&] { text(", "); });
    quotedAt(type->element(),
             emitter_.element(type->element(), emitter_.elements(type, address), index));
  });
  text("]");
}

void Writer::map(const Type* type, Value* address) {
  VariableStore& variables = *emitter_.variables;
  VariableStore::Id hasBegun =
      variables.declare(emitter_.layout.i1, "has.begun", /*isMutable=*/true);
  variables.write(hasBegun, emitter_.getFalse());
  text("[");
  MapEntries(emitter_, type, address).forEach([&](Value* key, Value* entryValue) {
    emitter_.when(variables.read(hasBegun), "comma", [&] { text(", "); });
    variables.write(hasBegun, emitter_.getTrue());
    quotedAt(type->key(), key);
    text(": ");
    quotedAt(type->value(), entryValue);
  });
  emitter_.when(emitter_.CreateNot(variables.read(hasBegun)), "empty", [&] { text(":"); });
  text("]");
}

} // namespace sheer::lower
