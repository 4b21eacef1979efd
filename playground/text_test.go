package playground

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func TestTextReadsEveryEscape(t *testing.T) {
	for data, want := range map[string]Text{
		`"a\"\\\/\b\f\n\r\tz"`: "a\"\\/\b\f\n\r\tz",
		`"\u00e9\ud83d\udc80"`: "é💀",
		`"\udc80\udcff"`:       "\x80\xff",
		`"\ud83d\u0041\udc00"`: "\ufffdA\ufffd",
		`null`:                 "",
	} {
		var got Text
		if err := json.Unmarshal([]byte(data), &got); err != nil || got != want {
			t.Errorf("%s: got %q (%v), want %q", data, got, err, want)
		}
	}
}

func FuzzTextKeepsEveryByte(f *testing.F) {
	for _, seed := range []string{"", "a\\u0041\"\n\x00", "caf\xe9", "\ufffd\xff💀\x80", "\xed\xb2\x80", "\u2028<"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, err := json.Marshal(Text(text))
		var back Text
		if err != nil || json.Unmarshal(data, &back) != nil || string(back) != text {
			t.Errorf("%q became %s (%v), and then %q", text, data, err, back)
		}
		var plain string
		if err := json.Unmarshal(data, &plain); err != nil || utf8.ValidString(text) && plain != text {
			t.Errorf("other readers take %s for %q (%v)", data, plain, err)
		}
	})
}
