package remote

import (
	"context"
	"net/http"
)

type Rates struct{ Client *http.Client }

func (r *Rates) Quote(ctx context.Context, currency string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://rates.example/"+currency, nil)
	if err != nil {
		return err
	}
	resp, err := r.Client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
