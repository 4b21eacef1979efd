namespace shapes {
struct Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
  static inline int made = 0;
};

template <class T, int Sides> struct Regular final : virtual Shape {
  T side;
  explicit Regular(T s) : side(s) { if (s < 0) throw made; }
  int area() const override { return side * Sides; }
};
} // namespace shapes

using namespace shapes;
void use(Shape &, int (Shape::*)() const);

template <class... T> int measure(T... sides) try {
  auto one = [](auto side) { Regular<decltype(side), 4> r(side); use(r, &Shape::area); return r.area(); };
  return (one(sides) + ...);
} catch (int made) {
  return -made;
}

int result = measure(1, 2.5);
