package main

import (
	"fmt"
	"io"
)

// The hosts with pgxlint inside, and the stock ones that they are timed against.
const (
	standard = "golangci-lint's standard linters"
	plugin   = "the same with the plugin"
	gopls    = "gopls"
	ourGopls = "gopls-pgxlint"
)

const (
	standardConfig = `version: "2"` + "\n"
	pluginConfig   = standardConfig + "linters: {enable: [pgxlint], settings: {custom: {pgxlint: {type: module}}}}\n"
)

// allowedOverhead is the share of a host's time that pgxlint means to add at most.
const allowedOverhead = 0.10

// hostTools pairs each of our hosts that was named with the stock one.
func hostTools(golangciPath, pluginPath, goplsPath, ourGoplsPath string) []tool {
	var tools []tool
	if pluginPath != "" {
		tools = append(tools, golangciTool(standard, golangciPath, standardConfig), golangciTool(plugin, pluginPath, pluginConfig))
	}
	if ourGoplsPath != "" {
		tools = append(tools, tool{name: gopls, path: goplsPath, server: true}, tool{name: ourGopls, path: ourGoplsPath, server: true})
	}
	return tools
}

var hostRows = []struct{ stock, ours, situation, title string }{
	{standard, plugin, cold, "Its cache empty"},
	{standard, plugin, edit, "One function body edited"},
	{standard, plugin, unchanged, "Nothing changed"},
	{gopls, ourGopls, cold, "First diagnostics, its cache empty"},
	{gopls, ourGopls, unchanged, "First diagnostics after a restart"},
	{gopls, ourGopls, edit, "After an edit"},
}

func (b *bench) printHosts(out io.Writer) {
	lines := [][]string{{"Host", "Situation", "Stock", "With pgxlint", fmt.Sprintf("Added (at most %.0f%%)", 100*allowedOverhead)}}
	for _, r := range hostRows {
		stock, with := b.median(cell{r.situation, r.stock}, seconds), b.median(cell{r.situation, r.ours}, seconds)
		if !b.wants(r.situation) || stock == 0 {
			continue
		}
		added := with/stock - 1
		lines = append(lines, []string{
			r.stock, r.title, fmt.Sprintf("%.3f s", stock), fmt.Sprintf("%.3f s", with),
			fmt.Sprintf("%+.1f%%%s", 100*added, verdict(added <= allowedOverhead)),
		})
	}
	b.printTable(out, lines)
}
