package runner

import (
	"encoding/xml"
	"io"
	"time"

	"github.com/heddle-ir/heddle/playground"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the results as JUnit's XML. An unsupported test is a skipped one there.
func (results TestResults) WriteJUnit(w io.Writer) error {
	seconds := func(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
	suite := junitSuite{
		Name:     "heddle",
		Tests:    len(results),
		Failures: results.Count(playground.Failed),
		Skipped:  results.Count(playground.Unsupported),
	}
	var total time.Duration
	for _, r := range results {
		c := junitCase{Name: r.Name(), Class: r.File, File: r.File, Line: r.Line, Seconds: seconds(r.Duration)}
		switch r.Verdict {
		case playground.Failed:
			c.Failure = &junitMessage{Message: r.Reason, Text: r.Detail}
		case playground.Unsupported:
			c.Skipped = &junitMessage{Message: r.Reason}
		}
		suite.Cases = append(suite.Cases, c)
		total += r.Duration
	}
	suite.Seconds = seconds(total)
	text, err := xml.MarshalIndent(suite, "  ", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+"<testsuites>\n"+string(text)+"\n</testsuites>\n")
	return err
}
