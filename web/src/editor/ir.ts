// Highlighting for LLVM IR.

import { StreamLanguage } from "@codemirror/language";
import { instructions } from "./glossary/instructions";

const name = String.raw`(?:"[^"]*"|[-\w$.]+)`;

/** The first pattern that matches gives a token its style. */
const tokens: [RegExp, string][] = [
  [/^;\s*(RUN|CHECK[-\w]*):/, "meta"],
  [/^;.*/, "comment"],
  [new RegExp(`^${name}:(?=\\s*(;|$))`), "labelName"],
  [/^c?"[^"]*"?/, "string"],
  [new RegExp(`^[@$]${name}`), "variableName.definition"],
  [new RegExp(`^%${name}`), "variableName"],
  [/^[!#][-\w$.]*/, "macroName"],
  [/^(0x[\dA-Za-z]+|-?\d+(\.\d*)?(e[+-]?\d+)?)/, "number"],
  [/^(i\d+|ptr|void|half|bfloat|float|double|x86_fp80|fp128|ppc_fp128|label|metadata|token)\b/, "typeName"],
  [/^(true|false|null|none|undef|poison|zeroinitializer)\b/, "atom"],
  [/^(define|declare|global|constant|type|attributes|alias|ifunc|comdat|target|source_filename)\b/, "keyword"],
];

export const ir = StreamLanguage.define({
  token(stream) {
    if (stream.eatSpace()) return null;
    // What follows a test's directive is the rest of its comment.
    if (stream.pos > 0 && /^\s*;/.test(stream.string) && stream.string.indexOf(";") < stream.pos) {
      stream.skipToEnd();
      return "comment";
    }
    const style = tokens.find(([pattern]) => stream.match(pattern))?.[1];
    if (style) return style;
    if (stream.match(/^\w+/)) return Object.hasOwn(instructions, stream.current()) ? "keyword" : "propertyName";
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: ";" } },
});
