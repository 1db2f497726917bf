package web

import "net/http"

type API struct{ Log interface{ Note(string) } }

func (a API) Open(http.ResponseWriter, *http.Request) {
	a.Log.Note("opened") // want `a.Log.Note starts a goroutine that works on the database`
}

// The same goroutine is the cause here.
func (a API) Close(http.ResponseWriter, *http.Request) { a.Log.Note("closed") }
