package libc

import (
	"time"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A struct tm is nine ints, the offset from UTC, and a pointer to the name of the zone. Its years count from 1900.
const (
	tmSize    = 56
	zoneField = 48
	yearZero  = 1900
)

// Local time is UTC.
var calendar = table{
	"gmtime": breakDown("GMT", false), "gmtime_r": breakDown("GMT", true),
	"localtime": breakDown("UTC", false), "localtime_r": breakDown("UTC", true),
	"mktime": mktime, "timegm": mktime, "tzset": returning(0),
	"asctime": asctime(fromFields, false), "asctime_r": asctime(fromFields, true),
	"ctime": asctime(fromSeconds, false), "ctime_r": asctime(fromSeconds, true),
	"strftime": func(l *Library, t guest.Thread, a guest.Args) {
		d := fromFields(t, a.Word(3))
		// The program need not have set the pointer, so it is only compared, and never followed.
		zone := guest.LoadAny(t, a.Word(3)+zoneField, 8)
		if zone != 0 && zone == l.constant(t, "GMT") {
			d.zone = "GMT"
		}
		if text := d.format(str(a, 2)); uint64(len(text)) < a.Word(1) {
			putString(t, a.Word(0), a.Word(1), []byte(text))
		}
	},
}

// A date is a struct tm. Its fields need not agree with each other, nor be in their ranges.
type date struct {
	second, minute, hour, day, month, year, weekday, yearDay int
	zone                                                     string
}

// fields returns them in their order in memory.
func (d *date) fields() []*int {
	return []*int{&d.second, &d.minute, &d.hour, &d.day, &d.month, &d.year, &d.weekday, &d.yearDay}
}

func dateOf(moment time.Time, zone string) date {
	return date{
		second:  moment.Second(),
		minute:  moment.Minute(),
		hour:    moment.Hour(),
		day:     moment.Day(),
		month:   int(moment.Month()) - 1,
		year:    moment.Year() - yearZero,
		weekday: int(moment.Weekday()),
		yearDay: moment.YearDay() - 1,
		zone:    zone,
	}
}

// moment carries fields that are out of range, as mktime must: the 32nd of January is the 1st of February.
func (d date) moment() time.Time {
	return time.Date(d.year+yearZero, time.Month(d.month+1), d.day, d.hour, d.minute, d.second, 0, time.UTC)
}

// fromSeconds reads a time_t.
func fromSeconds(t guest.Thread, address uint64) date {
	return dateOf(time.Unix(int64(t.Load(address, 8)), 0).UTC(), "UTC")
}

// fromFields reads a struct tm, of which a program need set only the fields that matter to the call.
func fromFields(t guest.Thread, tm uint64) date {
	d := date{zone: "UTC"}
	for i, field := range d.fields() {
		*field = int(int32(guest.LoadAny(t, tm+4*uint64(i), 4)))
	}
	return d
}

func (l *Library) putDate(t guest.Thread, tm uint64, d date) {
	t.Fill(tm, tmSize, 0)
	for i, field := range d.fields() {
		t.Store(tm+4*uint64(i), 4, uint64(*field))
	}
	t.Store(tm+zoneField, 8, l.constant(t, d.zone))
}

// resultBuffer returns the second argument of a reentrant function, or else a buffer that all calls share.
func (l *Library) resultBuffer(a guest.Args, isReentrant bool, name string, size int) uint64 {
	if isReentrant {
		return a.Word(1)
	}
	return l.static(a.Thread, name, size, "")
}

// breakDown makes gmtime or localtime. It fails if the year does not fit an int.
func breakDown(zone string, isReentrant bool) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		d := fromSeconds(t, a.Word(0))
		if d.year != int(int32(d.year)) {
			l.SetErrno(t, guest.EOVERFLOW)
			return
		}
		d.zone = zone
		tm := l.resultBuffer(a, isReentrant, "tm", tmSize)
		l.putDate(t, tm, d)
		t.Return(tm)
	}
}

func mktime(l *Library, t guest.Thread, a guest.Args) {
	moment := fromFields(t, a.Word(0)).moment()
	l.putDate(t, a.Word(0), dateOf(moment, "UTC"))
	t.Return(uint64(moment.Unix()))
}

func asctime(read func(guest.Thread, uint64) date, isReentrant bool) function {
	const size = 128
	return func(l *Library, t guest.Thread, a guest.Args) {
		buffer := l.resultBuffer(a, isReentrant, "asctime", size)
		writeString(t, buffer, read(t, a.Word(0)).format("%c\n"))
		t.Return(buffer)
	}
}
