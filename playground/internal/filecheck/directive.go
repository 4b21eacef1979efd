package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A kind is what follows the prefix in a directive's name.
type kind string

const (
	plain kind = ""
	next  kind = "-NEXT"
	same  kind = "-SAME"
	empty kind = "-EMPTY"
	not   kind = "-NOT"
	dag   kind = "-DAG"
	label kind = "-LABEL"
)

var kinds = []kind{plain, next, same, empty, not, dag, label}

// isRelative says whether the match must be on a certain line, counted from that of the previous match.
func (k kind) isRelative() bool { return k == next || k == same || k == empty }

// A directive is one line of the check file.
type directive struct {
	// name is as written, such as "CHECK-NEXT".
	name string
	kind kind
	// count is how many times it must match.
	count int
	// literal says that it has {LITERAL}, so that "{{" and "[[" are plain text.
	literal bool
	at      diag.Range
	pattern pattern
}

// A step is a directive that matches in order, with the -DAG and -NOT directives before it.
type step struct {
	before []*directive
	// anchor is nil in a last step, which matches at the end of the input.
	anchor *directive
}

func (s step) firstPlace() diag.Range {
	if s.anchor == nil {
		return s.before[0].at
	}
	return s.anchor.at
}

// read returns the steps of a check file, of which there is at least one.
func (m *matcher) read(file *diag.File) ([]step, diag.List) {
	refuse := func(at diag.Range, err error) ([]step, diag.List) { return nil, diag.List{diag.Errorf(at, "%v", err)} }
	implicit, err := m.readOptions()
	if err != nil {
		return refuse(diag.Range{}, err)
	}
	prefixes, err := newPrefixes(&m.Options)
	if err != nil {
		return refuse(diag.Range{}, err)
	}
	var steps []step
	pending := implicit // the -DAG and -NOT directives of the next step
	lineEnd := -1
	for i, line := range strings.Split(file.Text, "\n") {
		lineEnd += len("\n") + len(line)
		d, text, err := prefixes.find(line)
		if d == nil {
			continue
		}
		d.at = file.Range(lineEnd-len(strings.TrimLeft(text, blanks)), lineEnd)
		if err == nil && steps == nil && d.kind.isRelative() {
			err = errors.New("no directive comes before this one")
		}
		if err == nil {
			d.pattern, err = m.readPattern(d, text, i+1)
		}
		if err != nil {
			return refuse(d.at, fmt.Errorf("%s: %w", d.name, err))
		}
		m.directives++
		if d.kind == dag || d.kind == not {
			pending = append(pending, d)
			continue
		}
		steps = append(steps, step{before: pending, anchor: d})
		pending = implicit
	}
	if err := prefixes.checkUse(&m.Options); err != nil {
		return refuse(diag.Range{}, fmt.Errorf("%s has %w", file.Name, err))
	}
	if len(pending) > 0 {
		steps = append(steps, step{before: pending})
	}
	return steps, nil
}

// readOptions defines the variables of -D, and returns the directives of --implicit-check-not.
func (m *matcher) readOptions() (implicit []*directive, err error) {
	for _, definition := range m.Defines {
		if err := m.variables.define(definition); err != nil {
			return nil, fmt.Errorf("-D%s: %w", definition, err)
		}
	}
	for _, text := range m.ImplicitNot {
		d := &directive{name: "--implicit-check-not=" + text, kind: not}
		d.pattern, err = m.readPattern(d, text, 0)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.name, err)
		}
		implicit = append(implicit, d)
	}
	return slices.Clip(implicit), nil
}

// prefixes finds directives, and remembers which prefixes they had.
type prefixes struct {
	// all has those of checks and of comments, the longest first.
	all, checks []string
	used        map[string]bool
}

func newPrefixes(o *Options) (*prefixes, error) {
	checks := o.Prefixes
	if checks == nil {
		checks = []string{"CHECK"}
	}
	comments := o.CommentPrefixes
	if comments == nil {
		comments = []string{"COM", "RUN"}
	}
	all := slices.Concat(checks, comments)
	for i, prefix := range all {
		if word, rest := cutWhile(prefix, isWordPart); word == "" || rest != "" {
			return nil, fmt.Errorf("the prefix '%s' must consist of letters, digits, '-' and '_'", prefix)
		}
		if slices.Contains(all[:i], prefix) {
			return nil, fmt.Errorf("the prefix '%s' is given twice", prefix)
		}
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return &prefixes{all: all, checks: checks, used: map[string]bool{}}, nil
}

// find returns the first directive of a line, or nil, and the text after its colon.
func (p *prefixes) find(line string) (d *directive, text string, err error) {
	for line != "" {
		word, rest := cutWhile(line, isWordPart)
		if word == "" {
			line = line[1:]
			continue
		}
		line = rest
		text, literal := cutModifiers(rest)
		text, isDirective := strings.CutPrefix(text, ":")
		if !isDirective {
			continue
		}
		i := slices.IndexFunc(p.all, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
		if i < 0 {
			continue
		}
		prefix := p.all[i]
		switch {
		case slices.Contains(p.checks, prefix):
			if d, err := newDirective(word, word[len(prefix):]); d != nil {
				d.literal = literal
				p.used[prefix] = true
				return d, text, err
			}
		case word == prefix && !literal: // The rest of the line is a comment.
			return nil, "", nil
		}
	}
	return nil, "", nil
}

// cutModifiers takes off a leading {LITERAL}, which is the only modifier.
func cutModifiers(text string) (rest string, literal bool) {
	if !strings.HasPrefix(text, "{") {
		return text, false
	}
	modifiers, rest, _ := strings.Cut(text[1:], "}")
	for modifier := range strings.SplitSeq(modifiers, ",") {
		if strings.Trim(modifier, blanks) != "LITERAL" {
			return text, false
		}
	}
	return rest, true
}

// newDirective returns nil if suffix does not make a prefix a directive.
func newDirective(name, suffix string) (*directive, error) {
	if slices.Contains(kinds, kind(suffix)) {
		return &directive{name: name, kind: kind(suffix), count: 1}, nil
	}
	d := &directive{name: name}
	if digits, counted := strings.CutPrefix(suffix, "-COUNT-"); counted {
		count, err := strconv.ParseInt(digits, 10, 32)
		d.count = int(count)
		if err != nil || count < 1 {
			return d, errors.New("the count must be a positive number")
		}
		return d, nil
	}
	for _, k := range kinds[1:] {
		if suffix == "_"+string(k[1:]) {
			return d, fmt.Errorf("the directive is misspelled; write '%s'", k)
		}
		if k != not && k != label && (kind(suffix) == k+not || kind(suffix) == not+k) {
			return d, fmt.Errorf("-NOT cannot be combined with %s", k)
		}
	}
	return nil, nil
}

// checkUse refuses a file that checks nothing, or less than was asked for.
func (p *prefixes) checkUse(o *Options) error {
	unused := slices.DeleteFunc(slices.Clone(p.checks), func(prefix string) bool { return p.used[prefix] })
	onlyImplicit := o.Prefixes == nil && o.ImplicitNot != nil
	if len(unused) == 0 || onlyImplicit || o.AllowUnusedPrefixes && len(p.used) > 0 {
		return nil
	}
	return fmt.Errorf("no directive with the prefix '%s'", strings.Join(unused, "' or '"))
}
