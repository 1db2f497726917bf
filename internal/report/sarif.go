package report

import (
	"io"
	"net/url"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/report/sarif"
	"github.com/pgxlint/pgxlint/internal/sources"
)

func sarifLog(w io.Writer, r *Report) error {
	r = r.inCheckout()
	return sarif.Write(w, sarif.Run{
		Tool: sarif.Tool{Driver: sarif.Driver{
			Name: "pgxlint", Version: r.Version, InformationURI: analyzers.HomeURL, Rules: r.sarifRules(),
		}},
		Invocations: []sarif.Invocation{r.sarifInvocation()},
		ColumnKind:  "utf16CodeUnits",
		Results:     r.sarifResults(),
	})
}

func (r *Report) sarifRules() []sarif.Rule {
	rules := make([]sarif.Rule, len(r.Rules))
	for i, rule := range r.Rules {
		rules[i] = sarif.Rule{
			ID:               rule.Name,
			ShortDescription: sarif.Message{Text: rule.Summary()},
			FullDescription:  sarif.Message{Text: fullDescription(rule)},
			Help:             sarif.Message{Text: rule.Summary(), Markdown: analyzers.Redact(rule.Page)},
			HelpURI:          analyzers.URL(rule),
		}
	}
	return rules
}

func (r *Report) sarifResults() []sarif.Result {
	prints, files := r.fingerprints(), sources.New(r.Contents)
	results := make([]sarif.Result, len(r.Findings))
	for i, f := range r.Findings {
		results[i] = sarif.Result{
			RuleID: f.Rule, Level: level(r.rule(f)), Message: sarifMessage(message(f)),
			Locations:           []sarif.Location{r.sarifLocation(f.Span, files)},
			PartialFingerprints: map[string]string{"pgxlint/v1": prints[i]},
		}
		if len(f.Steps) > 1 {
			results[i].CodeFlows = []sarif.CodeFlow{r.sarifFlow(f.Steps, files)}
		}
		if f.Escape != nil {
			escape := r.sarifLocation(*f.Escape, files)
			escape.ID, escape.Message = 1, sarifMessage(analyzers.EscapeMessage)
			results[i].RelatedLocations = []sarif.Location{escape}
		}
	}
	return results
}

func (r *Report) sarifFlow(steps []finding.Step, files *sources.Files) sarif.CodeFlow {
	var thread sarif.ThreadFlow
	for _, step := range steps {
		location := r.sarifLocation(step.Span, files)
		location.Message = sarifMessage(analyzers.Redact(step.Message))
		thread.Locations = append(thread.Locations, sarif.ThreadFlowLocation{Location: location})
	}
	return sarif.CodeFlow{ThreadFlows: []sarif.ThreadFlow{thread}}
}

func (r *Report) sarifInvocation() sarif.Invocation {
	invocation := sarif.Invocation{ExecutionSuccessful: len(r.Problems) == 0}
	for _, problem := range r.Problems {
		notification := sarif.Notification{Level: "error", Message: sarifMessage(Describe(problem))}
		if path := r.problemPath(problem); path != "" {
			notification.Locations = []sarif.Location{sarifPlace(path, sarif.Region{StartLine: problem.Line})}
		}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	return invocation
}

// descriptionLimit is the lower of the two that GitHub has documented for a fullDescription.
const descriptionLimit = 1000

// fullDescription returns a rule's summary and the Why of its page, in as many sentences as fit.
func fullDescription(rule *analyzers.Rule) string {
	_, why, _ := strings.Cut(rule.Page, "\n## Why\n")
	why, _, _ = strings.Cut(why, "\n## ")
	text := rule.Summary()
	for sentence := range strings.SplitAfterSeq(strings.Join(strings.Fields(why), " "), ". ") {
		longer := text + " " + strings.TrimSpace(sentence)
		if len(longer) > descriptionLimit {
			break
		}
		text = longer
	}
	return analyzers.Redact(text)
}

// sarifText escapes what would start a placeholder or the target of a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) sarif.Message { return sarif.Message{Text: sarifText.Replace(text)} }

func (r *Report) sarifLocation(span finding.Span, files *sources.Files) sarif.Location {
	return sarifPlace(r.path(span), sarif.Region{
		StartLine: span.Start.Line, StartColumn: files.UTF16Column(span.File, span.Start),
		EndLine: span.End.Line, EndColumn: files.UTF16Column(span.File, span.End),
	})
}

func sarifPlace(path string, region sarif.Region) sarif.Location {
	uri := url.URL{Path: path}
	return sarif.Location{Physical: sarif.PhysicalLocation{Artifact: sarif.ArtifactLocation{URI: uri.String()}, Region: region}}
}
