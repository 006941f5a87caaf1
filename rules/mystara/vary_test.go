package mystara

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestARepeatedEventIsToldAnotherWay(t *testing.T) {
	events := []Event{{Kind: "Fire", Telling: 11}, {Kind: "War", Telling: 5}, {Kind: "Fire", Telling: 11}, {Kind: "Fire", Telling: 11}}
	vary(events)
	require.Equal(t, []int{11, 5, 0, 1}, []int{events[0].Telling, events[1].Telling, events[2].Telling, events[3].Telling})
}
