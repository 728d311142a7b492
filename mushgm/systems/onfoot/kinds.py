"""What the core hands to the on-foot rules."""

from mushgm.plugin import Context, Viewer
from mushgm.rules.onfoot.state import Fight
from mushgm.rules.onfoot.stats import Sheet

OnFoot = Context[Fight, Sheet]
OnFootViewer = Viewer[Fight, Sheet]
