package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// IsStandardPath reports whether an import path is the standard library's. A module's name need not have a dot.
func IsStandardPath(path string) bool {
	switch first, _, _ := strings.Cut(path, "/"); first {
	case "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug", "embed", "encoding", "errors",
		"expvar", "flag", "fmt", "go", "hash", "html", "image", "io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "reflect", "regexp",
		"runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "testing", "text", "time", "unicode", "unique", "unsafe", "weak":
		return true
	}
	return false
}

// mockParts are what the mocking libraries put in each mock.
var mockParts = []Name{
	{"github.com/stretchr/testify/mock", "Mock"}, {"go.uber.org/mock/gomock", "Controller"},
	{"github.com/golang/mock/gomock", "Controller"}, {"github.com/gojuno/minimock/v3", "Tester"},
}

// IsMockPart reports whether a field makes its struct a mock.
func IsMockPart(field *types.Var) bool {
	return slices.ContainsFunc(mockParts, func(part Name) bool { return ssautil.IsType(field.Type(), part.Package, part.Name) })
}

// Named is [Driver] or [Library] for a method that is known only by its package's path and as "Type.Method".
func Named(path, method string) Op {
	recv, name, _ := strings.Cut(method, ".")
	if _, version := Package(path); version == Std {
		return standardOp(recv, name)
	} else if version != 0 && OwnerOf(path, method) != 0 {
		op := Method(OwnerOf(path, method), name)
		op.Version = version
		return op
	}
	return libraryOps[name][member{withoutMajor(path), recv}]
}

// OwnerOf returns the kind of the driver's resource that such a method belongs to, or 0.
func OwnerOf(path, method string) Kind {
	recv, _, _ := strings.Cut(method, ".")
	pkg, _ := Package(path)
	return kindsByType[Name{pkg, recv}]
}

// AssertsNoError reports whether fn fails a test if it is given an error.
func AssertsNoError(fn *types.Func) bool {
	return fn != nil && fn.Pkg() != nil && strings.HasPrefix(fn.Pkg().Path(), "github.com/stretchr/testify/") && strings.HasPrefix(fn.Name(), "NoError")
}
