package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A TextWork is what a library's function does with the text that it is given.
type TextWork uint8

// The sorts of work.
const (
	Carries   TextWork = iota + 1 // its result may hold that text as it is
	Replaces                      // in its first argument, the second with the third
	ListsKeys                     // of a map
	Escapes                       // its result is that text, made harmless in some way
	Encodes                       // its result is a number, a time or an identifier, with no quote in it
	Validates                     // it tests what it is given
)

var textWorks = map[string]TextWork{
	"strings": Carries, "bytes": Carries, "fmt": Carries, "cmp": Carries, "slices": Carries, "maps": Carries, "iter": Carries, "path": Carries, "io": Carries,
	"net/url": Carries, "net/http": Carries, "net/textproto": Carries, "encoding/json": Carries, "encoding/base64": Carries,
	"regexp": Escapes, "html": Escapes, "github.com/lib/pq": Escapes,
	"strconv": Encodes, "time": Encodes, "net": Encodes, "net/netip": Encodes, "math/big": Encodes, "crypto/rand": Encodes,
	"encoding/hex": Encodes, "encoding/base32": Encodes, "github.com/google/uuid": Encodes, "github.com/gofrs/uuid": Encodes,
	"github.com/oklog/ulid": Encodes, "github.com/rs/xid": Encodes, "github.com/segmentio/ksuid": Encodes, "github.com/shopspring/decimal": Encodes,
	"github.com/go-playground/validator": Validates, "github.com/asaskevich/govalidator": Validates,
	"github.com/go-ozzo/ozzo-validation": Validates, "github.com/invopop/validation": Validates,
}

// escapers are the functions that escape, of the driver and of libraries whose others do not.
var escapers = []string{"Replace", "Map", "Sanitize", "EscapeString", "QueryEscape", "PathEscape", "UserPassword", "EncodeToString", "Encode"}

// TextWorkOf returns the work of a library's function, or 0.
func TextWorkOf(fn *types.Func) TextWork {
	if fn == nil || fn.Pkg() == nil {
		return 0
	}
	path := fn.Pkg().Path()
	work := textWorks[withoutMajor(path)]
	switch _, version := NameOf(fn); {
	case (path == "strings" || path == "bytes") && strings.HasPrefix(fn.Name(), "Replace") && fn.Signature().Recv() == nil:
		return Replaces
	case path == "maps" && fn.Name() == "Keys":
		return ListsKeys
	case (work == Carries || version != 0) && slices.Contains(escapers, fn.Name()):
		return Escapes
	}
	return work
}

// CarriesText reports whether a package's values may hold the text that they were made from.
func CarriesText(pkg *types.Package) bool { return textWorks[pkg.Path()] == Carries }

// Respells reports whether a function returns its first argument in another case or as a list, or returns pieces of it.
func Respells(fn *types.Func) bool {
	if TextWorkOf(fn) != Carries || fn.Pkg().Path() != "strings" && fn.Pkg().Path() != "bytes" || fn.Signature().Recv() != nil {
		return false
	}
	return slices.ContainsFunc([]string{"To", "Trim", "Split", "Cut", "Fields", "Clone"}, func(start string) bool { return strings.HasPrefix(fn.Name(), start) })
}

// A TextTest is the way in which a library's function judges a text.
type TextTest uint8

// The ways.
const (
	Inspects TextTest = iota + 1 // in some way
	Matches                      // it returns true for one that is among the texts that it is given
)

// TextTestOf returns the way of a library's function; 0 if it is no test, or one that cannot keep SQL out.
func TextTestOf(fn *types.Func) TextTest {
	if fn == nil || fn.Pkg() == nil {
		return 0
	}
	results := fn.Signature().Results()
	switch path, name, work := fn.Pkg().Path(), fn.Name(), TextWorkOf(fn); {
	case name == "EqualFold" && work != 0, name == "Contains" && path == "slices":
		return Matches
	case work == Validates, work == Encodes, path == "regexp",
		path == "slices" && (strings.HasPrefix(name, "Index") || strings.HasPrefix(name, "BinarySearch")),
		work == Carries && (name == "IndexFunc" || name == "IndexAny"):
		return Inspects
	case (IsStandardPath(path) || work == Carries) && results.Len() == 1 && ssautil.IsBool(results.At(0).Type()) && !strings.HasPrefix(name, "Has"):
		return Inspects
	}
	return 0
}
