// Package conf imports no driver.
package conf

import (
	"fmt"
	"net/url"
	"os"
)

type Tagged struct {
	Password string `env:"PASSWORD"`
}

func (t Tagged) URL() string {
	return fmt.Sprintf("postgres://app:%s@db/shop", t.Password) // want `without escaping`
}

type Prepared struct{ Password string }

func Load() Prepared { return Prepared{escape(os.Getenv("PASSWORD"))} }

func escape(text string) string { return url.PathEscape(text) }
