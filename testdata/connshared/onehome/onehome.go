package onehome

import (
	"net/http"

	"github.com/jackc/pgx/v5"
)

type server struct{ conn, audit *pgx.Conn }

func (s *server) list(w http.ResponseWriter, r *http.Request) {
	_, _ = s.conn.Exec(r.Context(), "SELECT 1") // want `uses the connection in conn, which all requests share`
}

func (s *server) show(w http.ResponseWriter, r *http.Request) {
	_, _ = s.conn.Exec(r.Context(), "SELECT 2")
}

func (s *server) note(w http.ResponseWriter, r *http.Request) {
	_, _ = s.audit.Exec(r.Context(), "SELECT 3") // want `uses the connection in audit, which all requests share`
}
