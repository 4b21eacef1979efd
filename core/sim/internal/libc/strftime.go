package libc

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// dateConversion matches flags, a width, a modifier that the C locale ignores, and a letter.
var dateConversion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%([-_0^#]*)(\d{0,4})[EO]?(.)`)
})

// compositeDates has the conversions that stand for several others.
var compositeDates = map[string]string{
	"c": "%a %b %e %T %Y", "D": "%m/%d/%y", "x": "%m/%d/%y", "F": "%Y-%m-%d",
	"r": "%I:%M:%S %p", "R": "%H:%M", "T": "%H:%M:%S", "X": "%H:%M:%S",
}

// format is strftime.
func (d date) format(format string) string {
	fields := d.numbers()
	for letter, text := range d.words() {
		fields[letter] = dateField{text: text, pad: " "}
	}
	return expandDate(format, fields)
}

// expandDate replaces the conversions of a format, given the field for each letter. An unknown one stays as it is.
func expandDate(format string, fields map[string]dateField) string {
	return dateConversion().ReplaceAllStringFunc(format, func(conversion string) string {
		parts := dateConversion().FindStringSubmatch(conversion)
		flags, letter := parts[1], parts[3]
		width, _ := strconv.Atoi(parts[2])
		field, known := fields[letter]
		if composite, isComposite := compositeDates[letter]; isComposite {
			field = dateField{text: expandDate(composite, fields), pad: " "}
		} else if !known {
			return conversion
		}
		for _, flag := range flags {
			switch flag {
			case '-':
				field.width = 0
				field.pad = " "
			case '_':
				field.pad = " "
			case '0':
				field.pad = "0"
			default:
				field.text = strings.ToUpper(field.text)
			}
		}
		return strings.Repeat(field.pad, max(max(width, field.width)-len(field.text), 0)) + field.text
	})
}

// A dateField is the text of a conversion, and how it is padded if there are no flags.
type dateField struct {
	text  string
	width int
	pad   string
}

// words has the conversions that give text, by their letters.
func (d date) words() map[string]string {
	weekday, month, half := "?", "?", "AM"
	if d.weekday >= 0 && d.weekday < 7 {
		weekday = time.Weekday(d.weekday).String()
	}
	if d.month >= 0 && d.month < 12 {
		month = time.Month(d.month + 1).String()
	}
	if d.hour >= 12 {
		half = "PM"
	}
	short := func(name string) string { return name[:min(len(name), 3)] }
	return map[string]string{
		"a": short(weekday), "A": weekday, "b": short(month), "h": short(month), "B": month,
		"p": half, "P": strings.ToLower(half), "z": "+0000", "Z": d.zone, "n": "\n", "t": "\t", "%": "%",
	}
}

// numbers has the conversions that give a number. Weeks start on Sunday for %U and on Monday for %W, and those of
// %V, with the years %G and %g, are ISO 8601's.
func (d date) numbers() map[string]dateField {
	zeroed := func(n, width int) dateField { return dateField{text: strconv.Itoa(n), width: width, pad: "0"} }
	spaced := func(n int) dateField { return dateField{text: strconv.Itoa(n), width: 2, pad: " "} }
	year := d.year + yearZero
	isoYear, isoWeek := time.Date(year, time.January, 1+d.yearDay, 0, 0, 0, 0, time.UTC).ISOWeek()
	sinceMonday := (d.weekday + 6) % 7
	clockHour := (d.hour+11)%12 + 1
	return map[string]dateField{
		"S": zeroed(d.second, 2), "M": zeroed(d.minute, 2), "s": {strconv.FormatInt(d.moment().Unix(), 10), 1, " "},
		"H": zeroed(d.hour, 2), "k": spaced(d.hour), "I": zeroed(clockHour, 2), "l": spaced(clockHour),
		"d": zeroed(d.day, 2), "e": spaced(d.day), "j": zeroed(d.yearDay+1, 3), "m": zeroed(d.month+1, 2),
		"w": zeroed(d.weekday, 1), "u": zeroed(sinceMonday+1, 1),
		"U": zeroed((d.yearDay+7-d.weekday)/7, 2), "W": zeroed((d.yearDay+7-sinceMonday)/7, 2), "V": zeroed(isoWeek, 2),
		"Y": zeroed(year, 1), "y": zeroed(year%100, 2), "C": zeroed(year/100, 2),
		"G": zeroed(isoYear, 1), "g": zeroed(isoYear%100, 2),
	}
}
