package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "heddle-0123456789abcdef.wasm"

var files = fstest.MapFS{
	".keep": {}, "index.html": {Data: []byte("page")},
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
		got := strings.Join([]string{response.Body.String(), header("Content-Type"), header("Content-Encoding"), header("Cache-Control")}, "|")
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s accepting %q: got %q, want %q", test.path, test.accept, got, test.want)
		}
	}
}

func TestWriteLeavesOutCompressedCopiesAndCanBeRepeated(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "site")
	for range 2 {
		if err := Write(files, folder); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadDir(folder); len(got) != 2 || got[0].Name() != module || got[1].Name() != "index.html" {
		t.Errorf("wrote %v", got)
	}
}
