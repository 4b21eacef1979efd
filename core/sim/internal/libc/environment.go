package libc

import (
	"maps"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// environment has the variables and the locale.
var environment = table{
	"getenv": getenv, "secure_getenv": getenv,
	"setenv": func(l *Library, t guest.Thread, a guest.Args) {
		if !isVariableName(a) {
			l.refuse(t, guest.EINVAL)
			return
		}
		_, isSet := l.Env[str(a, 0)]
		if !isSet || a.Int(2) != 0 {
			l.changeEnv(t, func(env map[string]string) { env[str(a, 0)] = str(a, 1) })
		}
	},
	"unsetenv": func(l *Library, t guest.Thread, a guest.Args) {
		if !isVariableName(a) {
			l.refuse(t, guest.EINVAL)
			return
		}
		l.changeEnv(t, func(env map[string]string) { delete(env, str(a, 0)) })
	},
	// Unlike glibc's, this putenv copies the string, so a later change to it has no effect.
	"putenv": func(l *Library, t guest.Thread, a guest.Args) {
		name, value, hasValue := strings.Cut(str(a, 0), "=")
		l.changeEnv(t, func(env map[string]string) {
			if hasValue {
				env[name] = value
			} else {
				delete(env, name)
			}
		})
	},
	"clearenv": func(l *Library, t guest.Thread, _ guest.Args) {
		l.changeEnv(t, func(env map[string]string) { clear(env) })
	},

	"setlocale": func(l *Library, t guest.Thread, a guest.Args) {
		if a.Word(1) == 0 || slices.Contains([]string{"", "C", "POSIX"}, str(a, 1)) {
			t.Return(l.constant(t, "C"))
		} else if slices.Contains([]string{"C.UTF-8", "C.utf8"}, str(a, 1)) {
			t.Return(l.constant(t, str(a, 1)))
		}
	},
	"localeconv": func(l *Library, t guest.Thread, _ guest.Args) {
		// The decimal point is followed by empty strings, and then by numbers that are not available.
		const otherStrings, numbers = 9, 16
		pointers := littleEndian(l.constant(t, "."))
		pointers = append(pointers, littleEndian(slices.Repeat([]uint64{l.constant(t, "")}, otherStrings)...)...)
		fields := string(pointers) + strings.Repeat("\x7f", numbers)
		t.Return(l.static(t, "lconv", len(fields), fields))
	},
}

func getenv(l *Library, t guest.Thread, a guest.Args) {
	if value, isSet := l.Env[str(a, 0)]; isSet {
		t.Return(l.constant(t, value))
	}
}

// isVariableName reports whether POSIX lets the first argument name a variable.
func isVariableName(a guest.Args) bool {
	return a.Word(0) != 0 && str(a, 0) != "" && !strings.Contains(str(a, 0), "=")
}

// changeEnv changes a copy of the environment, since other executions share the first one.
func (l *Library) changeEnv(t guest.Thread, change func(env map[string]string)) {
	l.Env = maps.Collect(maps.All(l.Env))
	change(l.Env)
	if variable := l.statics["environ"]; variable != 0 {
		t.Store(variable, 8, l.environ(t))
	}
}

// environ returns an array of "NAME=value" that ends in a null pointer.
func (l *Library) environ(t guest.Thread) uint64 {
	var entries []uint64
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		entries = append(entries, l.constant(t, name+"="+l.Env[name]))
	}
	return l.constant(t, string(littleEndian(append(entries, 0)...)))
}
