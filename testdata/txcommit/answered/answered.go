package answered

import (
	"context"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5"
)

func Answered(ctx context.Context, tx pgx.Tx, w http.ResponseWriter) error {
	if err := tx.Commit(ctx); err != nil {
		http.Error(w, "failed", http.StatusInternalServerError)
		return nil
	}
	return nil
}

func OnlyLogged(ctx context.Context, tx pgx.Tx, w http.ResponseWriter) error {
	if err := tx.Commit(ctx); err != nil { // want `never reaches the caller`
		log.Print(err)
	}
	w.WriteHeader(http.StatusOK)
	return nil
}
