package headers

import (
	"slices"
	"strings"
)

// usual are the headers to suggest first, where several declare a name.
var usual = []string{
	"stddef.h", "stdarg.h", "stdio.h", "stdlib.h", "string.h", "stdint.h", "math.h", "time.h", "unistd.h", "pthread.h",
}

// Declaring returns the header that declares or defines a name, or a tag such as "struct tm", or "".
func Declaring(name string) string {
	for _, header := range slices.Concat(usual, Names()) {
		if declares(Open(header).Text, name) {
			return header
		}
	}
	return ""
}

// declares reports whether a header, or one of its parts in bits/, declares a name.
func declares(text, name string) bool {
	for line := range strings.Lines(text) {
		if operand, isPart := strings.CutPrefix(line, "#include <bits/"); isPart {
			part := Open("bits/" + strings.TrimSuffix(operand, ">\n"))
			if declares(part.Text, name) {
				return true
			}
		}
		if strings.Contains(line, name) && lineDeclares(line, name) {
			return true
		}
	}
	return false
}

// lineDeclares goes by the look of the text, which is enough for headers of our own: the name follows #define, or is
// the subject of a declaration at the start of the line.
func lineDeclares(line, name string) bool {
	if strings.HasPrefix(line, name+" {") || isEnumerator(line, name) {
		return true
	}
	if rest, isMacro := strings.CutPrefix(line, "#define "); isMacro {
		return words(rest)[0] == name
	}
	if strings.ContainsAny(line[:1], " #/") {
		return false
	}
	// The subject is the last word after any members, and before any parameters or length.
	head, _, _ := strings.Cut(strings.Replace(line, "(*", "", 1), "(")
	if _, tail, closes := strings.Cut(head, "}"); closes {
		head = tail
	}
	head, _, _ = strings.Cut(head, "[")
	all := words(head)
	return len(all) > 0 && all[len(all)-1] == name
}

func isEnumerator(line, name string) bool {
	isList := strings.HasPrefix(line, "enum") || strings.HasPrefix(line, "  ") && !strings.Contains(line, ";")
	return isList && strings.Contains(name, "_") && slices.Contains(words(line), name)
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n()*;,{", r) })
}
