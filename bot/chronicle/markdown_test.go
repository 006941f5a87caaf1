package chronicle

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot"
)

func TestProseReadsAsItDidInDiscord(t *testing.T) {
	for source, want := range map[string]string{
		"*a* **b** __c__ ~~d~~ ~e~ `<f>`": "<p><i>a</i> <b>b</b> <u>c</u> <s>d</s> ~e~ <code>&lt;f&gt;</code></p>",
		"it was|| Holt ||":                `<p>it was<span class="spoiler" tabindex="0"> Holt </span></p>`,
		"one\ntwo\\\nthree":               "<p>one<br>two\\<br>three</p>",
		"a\n\n      indented":             "<p>a</p><p>indented</p>",
		"> said\nnot said":                "<blockquote><p>said</p></blockquote><p>not said</p>",
		">>> all\nof it":                  "<blockquote><p>all<br>of it</p></blockquote>",
		">_< oh":                          "<p>&gt;_&lt; oh</p>",
		"~~~ a scene ends":                "<p>~~~ a scene ends</p>",
		"# Big\n-# small":                 `<p class="large">Big</p><p class="small">small</p>`,
		"```go\n<b>\n```":                 "<pre>&lt;b&gt;</pre>",
		"```Dear Wren,\n```":              "<pre>Dear Wren,</pre>",
		"&lt; <b>x</b> <https://e.x>":     "<p>&amp;lt; &lt;b&gt;x&lt;/b&gt; &lt;https://e.x&gt;</p>",
		"[a](javascript:b) ![c](d)":       "<p>[a](javascript:b) ![c](d)</p>",
		"[a]: https://e.x":                "<p>[a]: https://e.x</p>",
		"<@!12> <#34> <:a_b:5> <t:0:R>":   "<p>@someone a channel :a_b: 1 January 1970, 00:00 UTC</p>",
	} {
		require.Equal(t, want, strings.ReplaceAll(string(toHTML(source)), "\n", ""), source)
	}
}

func TestNoTextBecomesOtherMarkup(t *testing.T) {
	pieces := strings.Split("*,**,_,__,~~,~~~,||,`,```,````,> ,>>> ,# ,-# ,- ,1. ,\n,\n, ,\\,<,>,&,\",<b>,&lt;,[a](b),!,<@1>,a,é,http://e.x", ",")
	allowed := regexp.MustCompile(`</?(p|br|b|i|u|s|span|code|pre|blockquote)>|<p class="(small|large)">|<span class="spoiler" tabindex="0">`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var source string
		for range 1 + random.IntN(14) {
			source += pieces[random.IntN(len(pieces))]
		}
		require.NotRegexp(t, `[<>"]`, allowed.ReplaceAllString(string(toHTML(source)), ""), "%q", source)

		if name := bot.Clean(source, false); name != "" {
			got := string(toHTML("**" + bot.Escape(name) + "** waits."))
			require.Equal(t, name+" waits.", html.UnescapeString(allowed.ReplaceAllString(got, "")), "%q", name)
		}
	}
}
