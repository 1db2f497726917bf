package notify

import (
	"context"
	"log"
	"net/http"
	"strings"
)

type Webhook struct{ url string }

func NewWebhook() *Webhook { return &Webhook{"https://hooks.example"} }

func (w *Webhook) Notify(_ context.Context, text string) error {
	resp, err := http.Post(w.url, "text/plain", strings.NewReader(text))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type Log struct{}

func NewLog() *Log { return &Log{} }

func (*Log) Notify(_ context.Context, text string) error { return log.Output(1, text) }
