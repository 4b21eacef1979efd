package libc

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

var clocks = table{
	"sleep":  func(_ *Library, t guest.Thread, a guest.Args) { guest.Sleep(t, int64(a.Word(0))*guest.Second) },
	"usleep": func(_ *Library, t guest.Thread, a guest.Args) { guest.Sleep(t, int64(a.Word(0))*1000) },
}
