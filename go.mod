module github.com/heddle-ir/heddle

go 1.26
