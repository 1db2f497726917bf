package model

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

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

// IsRequest reports whether a value of type t is a request, or a router's way to a part of one.
func IsRequest(t types.Type) bool {
	return ssautil.IsType(t, "net/http", "Request") || isFrameworkContext(t) ||
		ssautil.IsType(t, "github.com/julienschmidt/httprouter", "Params") || ssautil.IsType(t, "github.com/gin-gonic/gin", "Params") ||
		ssautil.IsType(t, fiber+"/v3", "Bind")
}

const fiber = "github.com/gofiber/fiber"

// IsResponse reports whether t is the answer to a request that the program has made.
func IsResponse(t types.Type) bool { return ssautil.IsType(t, "net/http", "Response") }

// serversOwn are the fields and methods of a request that have nothing to do with text of the client's choice.
var serversOwn = []string{
	"Context", "UserContext", "Set", "Get", "GetString", "GetStringSlice", "GetStringMap", "GetStringMapString", "MustGet", "Value", "Locals", "Keys",
	"FullPath", "HandlerName", "Route", "ClientIP", "RemoteIP", "RemoteAddr", "IP", "Method", "Pattern", "Proto", "Scheme", "Protocol",
	"Response", "Writer", "Validate", "NegotiateFormat", "Accepts", "AcceptsLanguages",
}

// GivesClientText reports whether a field or a method of a request, or a router's function, gives what the client sent.
func GivesClientText(member types.Object) bool {
	return !slices.Contains(serversOwn, member.Name()) || member.Name() == "Get" && withoutMajor(member.Pkg().Path()) == fiber
}

// routers have functions that take a request and return a part of its path.
var routers = []string{"github.com/go-chi/chi", "github.com/gorilla/mux", "goji.io/pat", fiber}

// IsRouter reports whether a package is one of those.
func IsRouter(pkg *types.Package) bool {
	return pkg != nil && slices.Contains(routers, withoutMajor(pkg.Path()))
}

// restrictedKey matches a parameter with a rule, in a route of chi, gorilla/mux or fiber: {id:[0-9]+}, :id<int>.
var restrictedKey = regexp.MustCompile(`\{(\w+):[^.]|:(\w+)<`)

// RestrictedKeys returns the parameters that a route's pattern keeps to some form.
func RestrictedKeys(pattern string) (keys []string) {
	for _, match := range restrictedKey.FindAllStringSubmatch(pattern, -1) {
		keys = append(keys, match[1]+match[2])
	}
	return keys
}

// RunsNextHandler reports whether a method that is given a request is one by which middleware passes that on.
func RunsNextHandler(method *types.Func) bool {
	return method.Signature().Recv() != nil && (method.Name() == "ServeHTTP" || method.Name() == "Next")
}

// IsMessage reports whether t is one of protobuf's.
func IsMessage(t types.Type) bool { return ssautil.Method(t, nil, "ProtoReflect") != nil }

// ConnectMessage returns the type of the message in a request of connect's; nil if t is none.
func ConnectMessage(t types.Type) types.Type {
	if ssautil.IsType(t, "connectrpc.com/connect", "Request") || ssautil.IsType(t, "github.com/bufbuild/connect-go", "Request") {
		if named, ok := types.Unalias(ssautil.Elem(t)).(*types.Named); ok && named.TypeArgs().Len() == 1 {
			return named.TypeArgs().At(0)
		}
	}
	return nil
}

// HasMessageRules reports whether a package's messages may have rules, which an interceptor checks and no Go code shows.
func HasMessageRules(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool {
		return strings.HasSuffix(imported.Path(), "/buf/validate") || strings.HasSuffix(imported.Path(), "/protoc-gen-validate/validate")
	})
}

// DecodesItself reports whether a type has a say in what a decoder puts into it.
func DecodesItself(t types.Type) bool {
	return slices.ContainsFunc([]string{"UnmarshalJSON", "UnmarshalText", "UnmarshalParam"}, func(name string) bool {
		return ssautil.Method(types.NewPointer(ssautil.Elem(t)), nil, name) != nil
	})
}

// laxRules are the validators' rules that leave room for SQL. Any other is taken not to, as a project's own may not.
var laxRules = []string{
	"", "-", "required", "omitempty", "omitnil", "omitzero", "optional", "dive", "keys", "endkeys", "unique", "notblank", "min", "max", "len",
	"gt", "gte", "lt", "lte", "ne", "email", "url", "uri", "json", "ascii", "printascii", "lowercase", "uppercase", "contains", "startswith", "endswith",
}

// IsRestricted reports whether a field's tag keeps its value to a harmless form.
func IsRestricted(tag reflect.StructTag) bool {
	for rule := range strings.SplitSeq(tag.Get("validate")+","+tag.Get("binding")+","+tag.Get("valid"), ",") {
		if i := strings.IndexAny(rule, "=_"); i >= 0 { // required_if=…
			rule = rule[:i]
		}
		if !slices.Contains(laxRules, strings.TrimSpace(rule)) {
			return true
		}
	}
	return tag.Get("enum")+tag.Get("enums")+tag.Get("pattern") != ""
}

// IsDecoded reports whether a decoder may fill an exported field with a tag.
func IsDecoded(tag reflect.StructTag) bool {
	return !slices.ContainsFunc([]string{"json", "form", "query", "schema"}, func(key string) bool { return tag.Get(key) == "-" })
}
