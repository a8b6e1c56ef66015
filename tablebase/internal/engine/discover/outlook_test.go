package discover

import "testing"

func TestOutlookCorrectsTheSurveyByWhatIsFound(t *testing.T) {
	// The layers found have twice the keys surveyed, so layer 0 will have 60.
	// Finding is then 60+2*40+2*20 = 180 units of work, and solving as many.
	o := outlook{layer: 2, keys: []float64{30, 20, 10}, work: []float64{1, 2, 2}}
	found := []float64{0, 40, 20}
	if got, want := o.toCome(found, 1, 10), (360.0-60)/60; got != want {
		t.Errorf("%g times the work so far is to come; want %g", got, want)
	}
	o.layer, o.expanded = 1, 5
	if got, want := o.toCome(found, 1, 10), (360.0-60)/10; got != want {
		t.Errorf("after resuming, %g times this run's work is to come; want %g", got, want)
	}
	if got := o.toCome(found, 1, 5); got != 0 {
		t.Errorf("with no work done, %g is to come; want no forecast", got)
	}
}
