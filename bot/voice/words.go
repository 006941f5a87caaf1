package voice

import "quickening/bot"

// Words returns prose as the table read it, a post's inline rolls as their
// totals. It is empty once deleted or erased.
func Words(tx *bot.Tx, id bot.ID) string {
	prose := bot.Writings.Get(tx, id)
	if prose == nil {
		return ""
	}
	if len(inlineDice(prose.Text)) > 0 {
		if p := posts.Get(tx, id); p != nil {
			return withTotals(prose.Text, p.Totals)
		}
	}
	return prose.Text
}
