package voice

// Depart forgets the post's messages, which an imported campaign cannot reach.
// An edit there posts it afresh.
func (p *post) Depart() { p.Pages = nil }
