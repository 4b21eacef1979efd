package site

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/heddle-ir/heddle/runner/internal/assets"
)

const module = "heddle-0123456789abcdef.wasm"

var files = fstest.MapFS{
	".keep": {}, "index.html": {Data: []byte("page")}, "index.html.gz": {Data: []byte("packed page")},
	module: {Data: []byte("plain")}, module + ".br": {Data: []byte("brotli")}, module + ".gz": {Data: []byte("gzip")},
}

func TestHandler(t *testing.T) {
	tests := []struct{ path, accept, want string }{
		{"/", "br", "page|text/html; charset=utf-8||no-cache"},
		{"/index.html", "", "page|text/html; charset=utf-8||no-cache"},
		{"/" + module, "gzip, deflate, br", "brotli|application/wasm|br|public"},
		{"/" + module, "br;q=0, gzip;q=0.5", "gzip|application/wasm|gzip|public"},
		{"/" + module, "", "plain|application/wasm||public"},
		{"/../index.html", "", "404 page not found"},
		{"/.", "", "404 page not found"},
	}
	for _, test := range tests {
		request, response := httptest.NewRequest(http.MethodGet, test.path, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", test.accept)
		Handler(files).ServeHTTP(response, request)
		header := response.Header().Get
		got := strings.Join([]string{
			response.Body.String(), header("Content-Type"), header("Content-Encoding"), header("Cache-Control"),
		}, "|")
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s accepting %q: got %q, want %q", test.path, test.accept, got, test.want)
		}
	}
}

func TestWriteGivesOnlyHashedFilesTheirCopiesAndCanBeRepeated(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "site")
	for range 2 {
		if err := Write(files, folder); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := fs.Glob(os.DirFS(folder), "*")
	if want := []string{module, module + ".br", module + ".gz", "index.html"}; !slices.Equal(got, want) {
		t.Errorf("wrote %v, want %v", got, want)
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	for old, isOwn := range map[string]bool{
		// These are from the index.html, embed.html, heddle.js and offline.js of release d766811.
		`<title>Heddle</title><script src="page-0b633cd787991f8d.js" defer></script>`:           true,
		`<script src="heddle.js"></script><script src="frame-772e598ef8926455.js" defer>`:       true,
		`new URL("live-c75b6a25faf27a23.js",document.currentScript.src);"heddle-snippet"`:       true,
		"files:[\"worker-c19c9cf2dc6c780e.js\",\"layout-f4070978e10ea14f.js\"]};l=`heddle ${c}": true,

		`<h1>My course</h1>`: false,
		`<title>Heddle</title><script src="heddle.js"></script>`:                 false,
		`On Heddle <script src="/chunks/app/page-0b633cd787991f8d.js"></script>`: false,
	} {
		folder := t.TempDir()
		index := filepath.Join(folder, "index.html")
		if err := os.WriteFile(index, []byte(old), 0o644); err != nil {
			t.Fatal(err)
		}
		err := Write(files, folder)
		want, wantFiles := old, 1
		if isOwn {
			want, wantFiles = "page", 4
		}
		now, _ := os.ReadFile(index)
		if left, _ := os.ReadDir(folder); (err == nil) != isOwn || string(now) != want || len(left) != wantFiles {
			t.Errorf("over %s: error %v, the page %q, the files %v", old, err, now, left)
		}
	}
}

func TestALaterReleaseWillKnowTheFilesOfThisOne(t *testing.T) {
	built, err := assets.Site()
	if err != nil {
		t.Skip(err)
	}
	all, err := publishedFiles(built)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range all {
		if !hashedName().MatchString(f.name) && !isOurs(f.data) {
			t.Errorf("%s would be taken for the user's", f.name)
		}
	}
}
