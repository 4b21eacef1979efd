package sim

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

const mayDiffer = ": its settings are restored, but the schedule may differ"

// afterOrigin returns the fields of a token that follow its format, its engine and its program.
func afterOrigin(token string) string { return strings.SplitN(token, ".", 4)[3] }

func wantWarning(t *testing.T, result Result, want string) {
	t.Helper()
	if len(result.Diagnostics) != 1 || result.Diagnostics[0].Message != want {
		t.Errorf("the diagnostics are %q, want %q", result.Diagnostics, want)
	}
}

// Each file has tokens that a release gave for settings.c, and the settings that the program then printed.
func TestTokensOfEarlierReleasesRestoreTheirSettings(t *testing.T) {
	module := lower(t, coretest.Read(t, "testdata/tokens/settings.c"))
	coretest.EachFile(t, "testdata/tokens/*.txt", func(t *testing.T, _, text string) {
		for line := range strings.Lines(text) {
			token, want, _ := strings.Cut(line, " ")
			if !strings.HasPrefix(token, "h1.") {
				continue
			}
			result := run(module, Options{Replay: token, Threads: 9, Seed: 99})
			if result.Status != StatusExited || len(result.Findings) > 0 || !strings.HasPrefix(result.Stdout, want) {
				t.Errorf("%s gives %+v, want the output %q", token, result, want)
			}
			wantWarning(t, result, "the replay token is from another version of Heddle"+mayDiffer)

			// The result has the same token, as this version writes it.
			coretest.Equal(t, "the renewed token", afterOrigin(result.Replay), afterOrigin(token))
			again := run(module, Options{Replay: result.Replay})
			wantClean(t, again)
			coretest.Equal(t, "the output of the renewed token", again.Stdout, result.Stdout)
		}
	})
}

func TestATokenOfAnotherProgramRestoresItsSettings(t *testing.T) {
	const fields = "t2.s5.vT01QX1NDSEVEVUxFPXN0YXRpYywy.yusual.d3-1"
	result := run(parse(t, racers), Options{Replay: fmt.Sprintf("h1.e%d.p1.%s", engineVersion, fields)})
	if len(strings.Fields(result.Stdout)) != 3 || afterOrigin(result.Replay) != fields {
		t.Errorf("the settings were not restored: %+v", result)
	}
	wantWarning(t, result, "the replay token is from another program"+mayDiffer)
}
