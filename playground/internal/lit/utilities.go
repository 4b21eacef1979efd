package lit

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground/internal/diff"
	"github.com/heddle-ir/heddle/playground/internal/ere"
	"github.com/heddle-ir/heddle/playground/internal/filecheck"
)

// utilities are the tools that know nothing of IR.
var utilities = map[string]Tool{
	"FileCheck": fileCheck, "split-file": splitFile, "count": count,
	"cat": cat, "cmp": compare, "diff": compare, "echo": echo, "grep": grep, "rm": remove, "sort": sortLines,
	"true": succeed, ":": succeed, "mkdir": succeed, "false": func(c *Call) { c.Status = 1 },
}

func succeed(*Call) {}

func fileCheck(c *Call) {
	var o filecheck.Options
	input := "-"
	list := func(into *[]string) func(string) {
		return func(value string) { *into = append(*into, strings.Split(value, ",")...) }
	}
	operands, ok := c.parse(flags{
		"check-prefix": list(&o.Prefixes), "check-prefixes": list(&o.Prefixes), "comment-prefixes": list(&o.CommentPrefixes),
		"input-file": &input, "D": &o.Defines, "implicit-check-not": &o.ImplicitNot, "enable-var-scope": &o.ScopedVariables,
		"allow-empty": &o.AllowEmpty, "allow-unused-prefixes": &o.AllowUnusedPrefixes, "allow-deprecated-dag-overlap": &o.AllowDAGOverlap,
		"match-full-lines": &o.FullLines, "strict-whitespace": &o.StrictWhitespace, "ignore-case": &o.IgnoreCase,
		"dump-input": new(string), "dump-input-filter": new(string), "dump-input-context": new(string), "v": ignored(), "vv": ignored(),
	})
	if !ok || !c.expect(operands, 1) {
		return
	}
	checks, text := c.source(operands[0]), c.source(input)
	if c.Status != 0 {
		return
	}
	if c.checks, c.problems = filecheck.Check(checks, text, o); c.problems != nil {
		c.Stderr.Print(c.problems.String())
		c.Status = 1
	}
}

// source is Read for a file that diagnostics will point into.
func (c *Call) source(path string) *diag.File {
	if path == c.disk.test.Name {
		return c.disk.test
	}
	name, text, _ := c.Read(path)
	return diag.NewFile(name, text)
}

func (c *Call) expect(operands []string, count int) (ok bool) {
	if len(operands) != count {
		c.Fail("expected %d arguments besides the flags, and got %d", count, len(operands))
		c.Broken = true
	}
	return len(operands) == count
}

// input returns the named files joined, or else standard input.
func (c *Call) input(paths []string) string {
	if paths == nil {
		return c.Stdin()
	}
	var all Stream
	for _, path := range paths {
		_, text, _ := c.Read(path)
		all.Print(text)
	}
	c.pipe.overflowed = c.pipe.overflowed || all.overflowed
	return all.String()
}

func (c *Call) inputLines(paths []string) []string {
	var lines []string
	for line := range strings.Lines(diag.NewFile("", c.input(paths)).Text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func cat(c *Call) {
	if paths, ok := c.parse(nil); ok {
		c.Stdout.Print(c.input(paths))
	}
}

func echo(c *Call) {
	words, end := c.Args, "\n"
	if len(words) > 0 && words[0] == "-n" {
		words, end = words[1:], ""
	}
	if len(words) > 0 && slices.Contains([]string{"-e", "-en", "-ne"}, words[0]) {
		c.Refuse("it needs echo's flag '-e'")
	}
	c.Stdout.Print(strings.Join(words, " ") + end)
}

func count(c *Call) {
	if got := strconv.Itoa(strings.Count(c.Stdin(), "\n")); c.expect(c.Args, 1) && got != c.Args[0] {
		c.Fail("expected %s lines, and got %s", c.Args[0], got)
	}
}

func remove(c *Call) {
	paths, _ := c.parseLetters(flags{"r": ignored(), "f": ignored()})
	for _, path := range paths {
		c.disk.remove(path)
	}
}

func sortLines(c *Call) {
	var unique bool
	paths, _ := c.parseLetters(flags{"u": &unique})
	lines := c.inputLines(paths)
	if slices.Sort(lines); unique {
		lines = slices.Compact(lines)
	}
	for _, line := range lines {
		c.Stdout.Print(line + "\n")
	}
}

func compare(c *Call) {
	if paths, ok := c.parseLetters(flags{"u": ignored()}); ok && c.expect(paths, 2) {
		before, after := c.input(paths[:1]), c.input(paths[1:])
		if before != after && c.Status == 0 {
			c.Fail("%s and %s differ\n%s", paths[0], paths[1], diff.Text(before, after))
		}
	}
}

func grep(c *Call) {
	var extended, fixed, inverted, counted, quiet, anyCase bool
	var patterns []string
	paths, ok := c.parseLetters(flags{"E": &extended, "F": &fixed, "v": &inverted, "c": &counted, "q": &quiet, "i": &anyCase, "e": &patterns})
	if !ok || patterns == nil && !c.expect(paths[:min(1, len(paths))], 1) {
		return
	}
	if patterns == nil {
		patterns, paths = paths[:1], append([]string(nil), paths[1:]...)
	}
	for i, pattern := range patterns {
		if !extended {
			pattern = ere.FromBasic(pattern)
		}
		var err error
		if fixed || pattern == "" {
			patterns[i] = regexp.QuoteMeta(strings.ToValidUTF8(patterns[i], "\ufffd"))
		} else if patterns[i], err = ere.Translate(pattern); err != nil || ere.HasGNUEscape(pattern) {
			c.Refuse("it needs grep's pattern '%s'", pattern)
			return
		}
	}
	source := strings.Join(patterns, "|")
	if anyCase {
		source = "(?i)" + source
	}
	regex := regexp.MustCompile(source)
	lines := slices.DeleteFunc(c.inputLines(paths), func(line string) bool { return regex.MatchString(line) == inverted })
	switch c.Broken = c.Status != 0; {
	case quiet:
	case counted:
		c.Stdout.Print(strconv.Itoa(len(lines)) + "\n")
	case len(lines) > 0:
		c.Stdout.Print(strings.Join(lines, "\n") + "\n")
	}
	if len(lines) == 0 {
		c.Status = 1
	}
}

// splitFile writes each part of a file, from a line such as ";--- a.ll" on, into a folder.
func splitFile(c *Call) {
	var keepLineNumbers bool
	operands, ok := c.parse(flags{"leading-lines": &keepLineNumbers, "no-leading-lines": ignored()})
	if !ok || !c.expect(operands, 2) {
		return
	}
	separator, part := regexp.MustCompile(`^(?:.|//)--- (.*)`), &Stream{}
	for number, line := range c.inputLines(operands[:1]) {
		if name := separator.FindStringSubmatch(line); name == nil {
			part.Print(line + "\n")
		} else if part = c.Create(path.Join(operands[1], strings.TrimSpace(name[1]))); keepLineNumbers {
			part.Print(strings.Repeat("\n", number+1))
		}
	}
}
