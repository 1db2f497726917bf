package throughcalls

import (
	"net/http"

	"example.com/testdata/poolonce/throughcalls/carts"
	"example.com/testdata/poolonce/throughcalls/postgres"
)

func purge(w http.ResponseWriter, r *http.Request) {
	err := carts.Purge(r.Context()) // want `carts\.Purge makes a pool for every request`
	if err != nil {
		http.Error(w, "database error", http.StatusInternalServerError)
		return
	}
}

func purgeShared(w http.ResponseWriter, r *http.Request) {
	pool, err := postgres.Shared(r.Context())
	if err != nil {
		http.Error(w, "database error", http.StatusInternalServerError)
		return
	}
	_, err = pool.Exec(r.Context(), "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		http.Error(w, "database error", http.StatusInternalServerError)
		return
	}
}

type api struct{ lazy *postgres.Lazy }

func (a *api) purge(w http.ResponseWriter, r *http.Request) {
	pool, err := a.lazy.Get(r.Context())
	if err != nil {
		http.Error(w, "database error", http.StatusInternalServerError)
		return
	}
	_, err = pool.Exec(r.Context(), "DELETE FROM carts WHERE expires_at < now()")
	if err != nil {
		http.Error(w, "database error", http.StatusInternalServerError)
		return
	}
}
