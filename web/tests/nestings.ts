// Inputs that nest to any depth, by the name of their file and their shape.

const nest = (opening, middle, closing, depth) => opening.repeat(depth) + middle + closing.repeat(depth);

export const nestings = {
  "a.ll": {
    types: (depth) => `@g = global ${nest("{", "i8", "}", depth)} zeroinitializer`,
    constants: (depth) => `@g = global ptr ${nest("getelementptr (i8, ptr ", "@g", ", i64 1)", depth)}`,
    metadata: (depth) => `!named = !{!0}\n!0 = ${nest("!{", "", "}", depth)}`,
  },
  "a.c": {
    parentheses: (depth) => `int f(int x) { return ${nest("(", "x", ")", depth)}; }`,
    operators: (depth) => `int f(int x) { return ${nest("!", "x", "", depth)}; }`,
    calls: (depth) => `int f(int x) { return ${nest("f(", "x", ")", depth)}; }`,
    blocks: (depth) => `void f(void) ${nest("{", "", "}", depth)}`,
    statements: (depth) => `void f(int x) { ${nest("if (x) ", "x++;", "", depth)} }`,
    declarators: (depth) => `int ${nest("(", "x", ")", depth)};`,
    macros: (depth) => `#define M(x) x\nint x = ${nest("M(", "1", ")", depth)};`,
    conditions: (depth) => `#if ${nest("(", "1", ")", depth)}\n#endif`,
    regions: (depth) => `void f(int x) {\n${nest("#pragma omp parallel\n", "x++;", "", depth)} }`,
  },
};
