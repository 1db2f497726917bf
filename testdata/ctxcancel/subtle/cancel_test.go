package subtle

import (
	"context"
	"testing"
)

func TestCancelsHalfWay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	for i := range ticks(ctx) {
		if i == 3 {
			cancel()
		}
	}
}
