package playground

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func TestLitmusReports(t *testing.T) {
	for _, pattern := range []string{"testdata/litmus/*.litmus", "testdata/litmus/refused/*.litmus"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			response := Do(Request{Action: Explore, Files: []File{{Name: path, Text: Text(text)}}})
			coretest.Golden(t, strings.TrimSuffix(path, ".litmus")+".want", response.Litmus+response.Report())
		})
	}
}
