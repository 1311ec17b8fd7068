"""Energy and mood: logged in passing, mapped over time, and matched to a next thing."""
