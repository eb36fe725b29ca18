// Numeric loops over arrays, of the shapes that Sheer's own passes rewrite. Their indices reach the
// ends of the arrays, and their sums the ends of their types, or just go past.

#include "tests/differential/generator.h"

namespace sheer::differential {

class Generator::Kernel {
public:
  explicit Kernel(Generator& generator)
      : make_(generator), type_(make_.chance(50) ? make_.int_ : make_.anyNumber()),
        length_(8 + make_.below(60)), storesNothing_(make_.chance(35)),
        hasKnownSizes_(make_.chance(30)) {}

  Code code() {
    Scope scope(make_.context_);
    size_t first = make_.context_.variables.size();
    Codes lines{make_.bind(type_, /*isMutable=*/true, startOfTotal())};
    total_ = make_.context_.variables.back().place();
    for (size_t count = 1 + make_.below(2); count > 0; --count)
      addArray(lines);
    lines.push_back(make_.chance(25) ? make_.forRange(make_.int_, {opaque(0), opaque(3)},
                                                      [&](const Variable& outer) {
                                                        outer_ = outer.place().read();
                                                        return make_.sequence({loop()});
                                                      })
                                     : loop());
    lines.push_back(make_.print(llvm::ArrayRef(make_.context_.variables).drop_front(first)));
    Code all = make_.sequence(lines);
    return {"{\n" + all.text + "}", all.run};
  }

private:
  Code edgeValue() { return make_.typed(type_, make_.literal(type_)); }

  /// Often so high that even small terms make it overflow.
  Code startOfTotal() {
    if (!type_->is(Kind::Integer) || make_.chance(65))
      return edgeValue();
    Wide start = type_->highest() - make_.below(60);
    return make_.typed(type_, constant(decimal(start), Value::of(start)));
  }

  Code size(Wide value) { return hasKnownSizes_ ? make_.number(make_.int_, value) : opaque(value); }

  Code asElement(const Code& number) {
    return make_.apply("($0 as " + type_->name + ")", {number},
                       [from = make_.int_, to = type_](Given& given) {
                         return convert(*from, *to, given[0], /*isChecked=*/false);
                       });
  }

  /// Small numbers, and perhaps an extreme one among them.
  void addArray(Codes& lines) {
    Code length = size(length_ - (make_.chance(10) ? 1 : 0));
    lines.push_back(make_.bind(make_.arrayOf(type_), /*isMutable=*/true,
                               make_.apply("[0; $0]", {length}, [](Given& given) {
                                 return Value::of(Values(given[0].number));
                               })));
    Place array = arrays_.emplace_back(make_.context_.variables.back().place());
    lines.push_back(make_.forRange(make_.int_, {opaque(0), length}, [&](const Variable& i) {
      Code value = make_.binary(make_.int_, "%", i.place().read(), opaque(2 + make_.below(6)));
      return make_.sequence(
          {make_.assign(make_.step(array, 0, i.place().read()), "", asElement(value))});
    }));
    for (size_t count = make_.below(3); count > 0; --count)
      lines.push_back(
          make_.assign(make_.step(array, 0, opaque(make_.below(length_ - 1))), "", edgeValue()));
  }

  Code loop() {
    margin_ = make_.below(5);
    Wide last = length_ - margin_ - (make_.chance(85) ? 1 : 0);
    bool goesDown = make_.chance(25);
    bool isInclusive = goesDown || make_.chance(30);
    Codes bounds{size(goesDown ? last : margin_),
                 size(goesDown ? margin_ : last + (isInclusive ? 0 : 1))};
    bounds[1].text.insert(0, isInclusive ? "=" : "");
    if (Wide step = make_.oneOf({1, 1, 1, 2, 3}); step > 1 || goesDown)
      bounds.push_back(make_.number(make_.int_, goesDown ? -step : step));
    return make_.forRange(make_.int_, bounds, [&](const Variable& counter) {
      counter_ = counter.place().read();
      Codes body{update()};
      if (make_.chance(30))
        body.push_back(update());
      if (make_.chance(25))
        body.insert(body.begin() + make_.below(body.size() + 1), guarded(disturbance()));
      return make_.sequence(body);
    });
  }

  Place element() {
    Code distance = outer_ && make_.chance(50) ? *outer_ : size(make_.below(margin_ + 1));
    Code index = make_.chance(40) ? counter_
                 : make_.chance(85)
                     ? make_.binary(make_.int_, make_.oneOf({"+", "-"}), counter_, distance)
                     : make_.binary(make_.int_, "-", size(length_ - 1), counter_);
    return make_.step(arrays_[make_.below(arrays_.size())], 0, index);
  }

  Code term(bool mayCombine = true) {
    if (mayCombine && make_.chance(45)) {
      Code left = term(false);
      return make_.binary(type_, make_.oneOf({"+", "-", "*"}), left, term(false));
    }
    return make_.chance(75)   ? element().read()
           : make_.chance(50) ? asElement(counter_)
                              : edgeValue();
  }

  Code guarded(const Code& statement) {
    Code left = element().read();
    Code condition = make_.binary(type_, make_.oneOf({"<", ">", "!="}), left, term(false));
    return make_.ifStatement(condition, make_.sequence({statement}));
  }

  /// What a pass has to notice before it moves a check: an exit, output, or a change of length.
  Code disturbance() {
    if (make_.chance(50))
      return make_.leave();
    if (make_.chance(50))
      return make_.print(make_.context_.variables.back());
    Code popped = make_.pop(arrays_.back());
    return {"_ = " + popped.text + ";", popped.run};
  }

  Code update() {
    if (make_.chance(20))
      return guarded(update());
    bool isSum = storesNothing_ || make_.chance(25);
    Place target = isSum ? total_ : element();
    return make_.assign(
        target, isSum ? make_.oneOf({"+", "+", "-"}) : make_.oneOf({"", "+", "-", "*"}), term());
  }

  Generator& make_;
  const Type* type_;
  size_t length_;
  bool storesNothing_;
  bool hasKnownSizes_;
  size_t margin_ = 0;
  Place total_;
  std::vector<Place> arrays_;
  Code counter_;
  Attempt outer_;
};

Code Generator::kernel() {
  return Kernel(*this).code();
}

} // namespace sheer::differential
