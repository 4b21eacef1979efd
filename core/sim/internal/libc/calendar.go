package libc

import (
	"strings"
	"time"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const (
	tmSize   = 56
	yearZero = 1900
)

// Local time is UTC.
var calendar = table{
	"gmtime": gmtime, "localtime": gmtime, "gmtime_r": gmtimeInto, "localtime_r": gmtimeInto,
	"mktime": mktime, "timegm": mktime,
	"asctime": func(l *Library, t guest.Thread, a guest.Args) { l.asctime(t, readDate(t, a.Word(0))) },
	"ctime":   func(l *Library, t guest.Thread, a guest.Args) { l.asctime(t, readSeconds(t, a.Word(0))) },
	"strftime": func(_ *Library, t guest.Thread, a guest.Args) {
		if text := strftime(t, str(a, 2), readDate(t, a.Word(3))); uint64(len(text)) < a.Word(1) {
			putString(t, a.Word(0), a.Word(1), []byte(text))
		}
	},
}

func readSeconds(t guest.Thread, address uint64) time.Time {
	return time.Unix(int64(t.Load(address, 8)), 0).UTC()
}

func readDate(t guest.Thread, tm uint64) time.Time {
	field := func(i uint64) int { return int(int32(guest.LoadAny(t, tm+4*i, 4))) }
	return time.Date(field(5)+yearZero, time.Month(field(4)+1), field(3), field(2), field(1), field(0), 0, time.UTC)
}

func (l *Library) putDate(t guest.Thread, tm uint64, d time.Time) {
	t.Fill(tm, tmSize, 0)
	for i, field := range []int{d.Second(), d.Minute(), d.Hour(), d.Day(), int(d.Month()) - 1, d.Year() - yearZero, int(d.Weekday()), d.YearDay() - 1} {
		t.Store(tm+4*uint64(i), 4, uint64(field))
	}
	t.Store(tm+tmSize-8, 8, l.constant(t, "UTC"))
	t.Return(tm)
}

func gmtime(l *Library, t guest.Thread, a guest.Args) {
	l.putDate(t, l.static(t, "tm", tmSize, ""), readSeconds(t, a.Word(0)))
}

func gmtimeInto(l *Library, t guest.Thread, a guest.Args) {
	l.putDate(t, a.Word(1), readSeconds(t, a.Word(0)))
}

func mktime(l *Library, t guest.Thread, a guest.Args) {
	date := readDate(t, a.Word(0))
	l.putDate(t, a.Word(0), date)
	t.Return(uint64(date.Unix()))
}

func (l *Library) asctime(t guest.Thread, date time.Time) {
	const size = 64
	buffer := l.static(t, "asctime", size, "")
	writeString(t, buffer, date.Format(time.ANSIC)+"\n")
	t.Return(buffer)
}

// dateLayouts has Go's layout for each conversion of strftime.
var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': time.ANSIC, 'd': "02", 'D': "01/02/06", 'e': "_2",
	'F': time.DateOnly, 'H': "15", 'I': "03", 'j': "002", 'm': "01", 'M': "04", 'n': "\n", 'p': "PM", 'r': "03:04:05 PM",
	'R': "15:04", 'S': "05", 't': "\t", 'T': time.TimeOnly, 'x': "01/02/06", 'X': time.TimeOnly, 'y': "06", 'Y': "2006",
	'z': "-0700", 'Z': "MST", '%': "%",
}

func strftime(t guest.Thread, format string, date time.Time) string {
	var out strings.Builder
	for {
		plain, rest, _ := strings.Cut(format, "%")
		if out.WriteString(plain); rest == "" {
			return out.String()
		}
		if dateLayouts[rest[0]] == "" {
			t.Unsupported("the conversion %" + rest[:1] + " of strftime")
		}
		out.WriteString(date.Format(dateLayouts[rest[0]]))
		format = rest[1:]
	}
}
