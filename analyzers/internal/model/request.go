package model

import "go/types"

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
