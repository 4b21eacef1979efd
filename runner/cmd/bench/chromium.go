package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/heddle-ir/heddle/playground"
)

// A timing is what a request took in the browser, from its start to its response.
type timing struct {
	Milliseconds float64
	Response     playground.Response
}

func (t timing) wall() time.Duration {
	return time.Duration(t.Milliseconds * float64(time.Millisecond))
}

// inChromium performs requests in turn, on one instance of the module that `make` built.
func (b *bench) inChromium(requests ...playground.Request) (timings []timing) {
	const script = "node_modules/.bench.mjs"
	inWeb := func(input []byte, c ...string) []byte {
		var stdout bytes.Buffer
		process := exec.Command(c[0], c[1:]...)
		process.Dir, process.Stdin, process.Stdout = "web", bytes.NewReader(input), &stdout
		b.finish(process)
		return stdout.Bytes()
	}
	input, err := json.Marshal(requests)
	b.check(err)
	wasmExec := filepath.Join(strings.TrimSpace(b.output(command{"go", "env", "GOROOT"})), "lib/wasm/wasm_exec.js")
	inWeb(nil, "npx", "esbuild", "bench/chromium.ts", "--bundle", "--packages=external", "--format=esm", "--outfile="+script)
	b.check(json.Unmarshal(inWeb(input, "node", script, "../.tools/heddle.wasm", wasmExec), &timings))
	return timings
}
