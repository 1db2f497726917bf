package model

import (
	"go/types"
	"regexp"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A RequestUse is what a library's function has to do with the context of an HTTP request.
type RequestUse uint8

// The uses.
const (
	GivesContext   RequestUse = iota + 1 // returns it
	SetsContext                          // returns the request with another
	BoundsRequests                       // is middleware that gives it a deadline
)

var requestUses = map[string]map[member]RequestUse{
	"Context":                  {{"net/http", "Request"}: GivesContext},
	"WithContext":              {{"net/http", "Request"}: SetsContext},
	"Clone":                    {{"net/http", "Request"}: SetsContext},
	"TimeoutHandler":           {{"net/http", ""}: BoundsRequests},
	"Timeout":                  {{"github.com/go-chi/chi/middleware", ""}: BoundsRequests, {echoMiddleware, ""}: BoundsRequests},
	"TimeoutWithConfig":        {{echoMiddleware, ""}: BoundsRequests},
	"ContextTimeout":           {{echoMiddleware, ""}: BoundsRequests},
	"ContextTimeoutWithConfig": {{echoMiddleware, ""}: BoundsRequests},
}

const echoMiddleware = "github.com/labstack/echo/middleware"

// RequestUseOf returns a function's use, or 0.
func RequestUseOf(fn *types.Func) RequestUse {
	if fn == nil || fn.Pkg() == nil || requestUses[fn.Name()] == nil {
		return 0
	}
	return requestUses[fn.Name()][member{withoutMajor(fn.Pkg().Path()), receiverName(fn)}]
}

// IsRequest reports whether a value of type t is a client's request, or a router's parameters of one.
func IsRequest(t types.Type) bool {
	return ssautil.IsType(t, "net/http", "Request") || isFrameworkContext(t) || ssautil.IsType(t, "github.com/julienschmidt/httprouter", "Params")
}

// serversOwn are the fields and methods of a request that give no text of the client's choice.
var serversOwn = []string{
	"Context", "UserContext", "Get", "GetString", "GetStringSlice", "MustGet", "Value", "Locals", "Keys", "FullPath", "HandlerName", "Route",
	"ClientIP", "RemoteIP", "RemoteAddr", "IP", "Method", "Pattern", "Proto", "Scheme", "Protocol", "Response", "Writer",
}

// GivesClientText reports whether a field or a method of a request holds what the client sent.
func GivesClientText(member string) bool { return !slices.Contains(serversOwn, member) }

// IsMessage reports whether t is one that a gRPC client sends, given that a handler takes it.
func IsMessage(t types.Type) bool { return ssautil.Method(t, nil, "ProtoReflect") != nil }

// restrictingTag matches a validator's rule that leaves no room for SQL.
var restrictingTag = regexp.MustCompile(`(validate|binding):"[^"]*\b(oneof|uuid\d?|ulid|numeric|number|alpha|alphanum|hexadecimal|datetime|boolean)\b|\benums?:"`)

// IsRestricted reports whether a field's tag keeps its value to a harmless form.
func IsRestricted(tag string) bool { return restrictingTag.MatchString(tag) }

// A TextWork is what a library's function does with the text that it is given.
type TextWork uint8

// The sorts of work.
const (
	Carries TextWork = iota + 1 // its result may hold that text as it is
	Escapes                     // its result is that text, made harmless in some way
	Encodes                     // its result is a number, a time or an identifier, with no quote in it
)

var textWorks = map[string]TextWork{
	"strings": Carries, "bytes": Carries, "fmt": Carries, "cmp": Carries, "slices": Carries, "maps": Carries, "path": Carries, "io": Carries,
	"net/url": Carries, "net/http": Carries, "net/textproto": Carries, "encoding/json": Carries,
	"regexp": Escapes, "html": Escapes, "github.com/lib/pq": Escapes,
	"strconv": Encodes, "time": Encodes, "net": Encodes, "net/netip": Encodes, "math/big": Encodes, "crypto/rand": Encodes,
	"encoding/hex": Encodes, "encoding/base32": Encodes, "github.com/google/uuid": Encodes, "github.com/gofrs/uuid": Encodes,
	"github.com/oklog/ulid": Encodes, "github.com/rs/xid": Encodes, "github.com/segmentio/ksuid": Encodes, "github.com/shopspring/decimal": Encodes,
}

// escapers are the functions that escape, of libraries whose others do not.
var escapers = []string{"Replace", "ReplaceAll", "Map", "Sanitize", "EscapeString", "QueryEscape", "PathEscape", "UserPassword", "EncodeToString"}

// TextWorkOf returns the work of a library's function, or 0.
func TextWorkOf(fn *types.Func) TextWork {
	if fn == nil || fn.Pkg() == nil {
		return 0
	}
	work := textWorks[withoutMajor(fn.Pkg().Path())]
	if _, version := NameOf(fn); work != Encodes && (work != 0 || version != 0 || IsStandardPath(fn.Pkg().Path())) && slices.Contains(escapers, fn.Name()) {
		return Escapes
	}
	return work
}

// CarriesText reports whether a package's values may hold the text that they were made from.
func CarriesText(pkg *types.Package) bool { return textWorks[pkg.Path()] == Carries }

// routers have functions that take a request and return a part of its path.
var routers = []string{"github.com/go-chi/chi", "github.com/gorilla/mux", "goji.io/pat"}

// IsRouter reports whether a package is one of those.
func IsRouter(pkg *types.Package) bool {
	return pkg != nil && slices.Contains(routers, withoutMajor(pkg.Path()))
}
