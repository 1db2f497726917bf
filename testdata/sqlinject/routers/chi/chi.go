package chi

import "net/http"

type Router interface {
	Get(pattern string, handler http.HandlerFunc)
}

var URLParams func(*http.Request) map[string]string

func URLParam(r *http.Request, key string) string { return URLParams(r)[key] }
