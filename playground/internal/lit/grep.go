package lit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/playground/internal/ere"
)

// grepOptions are the flags that grep takes here.
type grepOptions struct {
	extended, fixed, anyCase bool
	inverted, counted, quiet bool
	patterns                 []string
}

// grep is grep [-EFivcq] PATTERN [FILE...], or with -e before each of several patterns.
func grep(c *Call) {
	var o grepOptions
	paths, ok := c.parseLetters(flags{
		"E": &o.extended, "F": &o.fixed, "i": &o.anyCase,
		"v": &o.inverted, "c": &o.counted, "q": &o.quiet,
		"e": &o.patterns,
	})
	if !ok {
		return
	}
	if o.patterns == nil && len(paths) > 0 {
		o.patterns = paths[:1]
		paths = paths[1:]
	}
	if o.patterns == nil {
		c.expect(paths, 1)
		return
	}
	regex, refused := o.compile()
	if regex == nil {
		c.Refuse("it needs grep's pattern '%s'", refused)
		return
	}
	isLeftOut := func(line string) bool { return regex.MatchString(line) == o.inverted }
	lines := slices.DeleteFunc(c.inputLines(paths), isLeftOut)
	c.Broken = c.Status != 0 // A missing file is not the failure that `not grep` expects.
	switch {
	case o.quiet:
	case o.counted:
		c.Stdout.Print(strconv.Itoa(len(lines)) + "\n")
	case len(lines) > 0:
		c.Stdout.Print(strings.Join(lines, "\n") + "\n")
	}
	if len(lines) == 0 {
		c.Status = 1
	}
}

// compile returns what matches any of the patterns, or else nil and the one that Go's syntax cannot say.
func (o *grepOptions) compile() (regex *regexp.Regexp, refused string) {
	var alternatives []string
	for _, pattern := range o.patterns {
		if o.fixed || pattern == "" {
			alternatives = append(alternatives, regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\ufffd")))
			continue
		}
		if !o.extended {
			pattern = ere.FromBasic(pattern)
		}
		translated, err := ere.Translate(pattern)
		if err != nil || ere.HasGNUEscape(pattern) {
			return nil, pattern
		}
		alternatives = append(alternatives, translated)
	}
	source := strings.Join(alternatives, "|")
	if o.anyCase {
		source = "(?i)" + source
	}
	return regexp.MustCompile(source), ""
}
