// Package api reads requests, and imports no driver.
package api

import (
	"net/http"

	"example.com/testdata/sqlinject/layered/app"
)

type Handler struct{ Catalogue *app.Catalogue }

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	way := "ASC"
	if r.FormValue("way") == "down" {
		way = "DESC"
	}
	h.Catalogue.Browse(r.Context(), app.Filter{Sort: r.FormValue("sort"), Way: way, Title: r.FormValue("title")})
	h.Catalogue.Withdraw(r.Context(), r.PathValue("shelf"))
}
