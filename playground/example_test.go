package playground_test

import (
	"fmt"

	"github.com/heddle-ir/heddle/playground"
)

func ExampleDo() {
	response := playground.Do(playground.Request{
		Action: playground.Run,
		Files:  []playground.File{{Name: "answer.ll", Text: "define i32 @main() { ret i32 42 }"}},
	})
	fmt.Println(response.Status, response.ExitCode)
	// Output: exited 42
}
