// On a bad status the response goes to the caller with the error, for its body.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

func call(ctx context.Context, url string) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	req, err := http.NewRequestWithContext(ctx, "GET", url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode >= 400 {
		return resp, errors.New("bad status")
	}
	resp.Body.Close()
	cancel()
	return nil, nil
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(400)
		w.(http.Flusher).Flush()
		demo.Pause()
		fmt.Fprint(w, "why")
	}))
	resp, _ := call(ctx, s.URL)
	d, err := io.ReadAll(resp.Body)
	fmt.Println(string(d), err)
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
