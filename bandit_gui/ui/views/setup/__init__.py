"""The setup panel, which edits the experiment that Play, Compare and Sweep share."""
