// The parts of the window. Each is in a file of its own, and draws into an area. One that only
// shows or edits a part of the workbench is given that part; one that acts is given the whole.
#pragma once

#include "app/ui/editor/text_views.h"
#include "app/workbench/actions/commands.h"

namespace moonscope::window {

inline constexpr float gutter = 12;      // between panels
inline constexpr float cardMargin = 20;  // beside the words above and under a picture
inline constexpr float leastSlideText = 20;

// Pixels to a point: the screen's density, the text size, and what the window has room for.
float densityFor(const Workbench& bench, Point pixels, float screenDensity);
void drawWindow(Ui& ui, Workbench& bench);

void drawToolbar(Ui& ui, Workbench& bench, Rect area);
void drawScript(Ui& ui, Workbench& bench, Rect area);
void drawOverlay(Ui& ui, Overlay& overlay);
// Stacked upwards from the bottom of the area.
void drawNotices(Ui& ui, Notices& notices, const RunningTasks& tasks, Rect area);

// These need a run.
void drawTopics(Ui& ui, Workbench& bench, Rect row);
void drawLists(Ui& ui, Workbench& bench, Rect area);
void drawPicture(Ui& ui, Workbench& bench, std::size_t side, Rect area);
void drawNarration(Ui& ui, Workbench& bench, Rect area);
void drawSource(Ui& ui, Run& run, std::size_t side, const SourceView& view, Rect area, float size);
void drawTimeline(Ui& ui, Workbench& bench, Rect area);
void drawComparison(Ui& ui, Workbench& bench, Rect area);
void drawSides(Ui& ui, Workbench& bench, Rect area);  // of a comparison
void drawPairedListings(Ui& ui, Workbench& bench, Rect area);
void drawProfile(Ui& ui, Workbench& bench, Rect area);
void drawPlots(Ui& ui, Workbench& bench, Rect area);
void drawPresentation(Ui& ui, Workbench& bench, Rect area);
void drawSlideSource(Ui& ui, Workbench& bench, Rect area);
void drawSlideScript(Ui& ui, Workbench& bench, Rect area);
void drawSlideOutput(Ui& ui, Workbench& bench, Rect area);
void drawWhy(Ui& ui, Workbench& bench, Rect area, float size);  // of the selected object
// These cut what they need from the top of the area.
void drawLesson(Ui& ui, Workbench& bench, Rect& area);
void drawQuestion(Ui& ui, Workbench& bench, Rect& column);
void drawVerdict(Ui& ui, const Predictor& predictor, Rect& column);

// Pieces that panels share.

// The words of a button's command, with its key.
std::string hintFor(const Ui& ui, Command command);
std::string stepName(const Ui& ui, std::uint32_t position);
std::string lineName(const Ui& ui, std::uint32_t line);
CodeMarks litLines(const Workbench& bench);
// The height of a slide's panel for so many lines of code.
float slideRows(int count);
// The buttons or the field that a question is answered with, in one row.
void drawAnswerRow(Ui& ui, Workbench& bench, Rect row, float size);
std::pair<std::string, Color> verdictOf(const Ui& ui, const Predictor& predictor);
// The mouse on the graph of objects, whose picture begins at `origin`.
void pointAtObjects(Ui& ui, Workbench& bench, const scene::Scene& scene, const Touch& touch,
                    Point origin);
std::string whyInOneParagraph(const Ui& ui, const WhyAlive& why);
void drawConsole(Ui& ui, Keyboard& keyboard, Rect area, float size, std::string_view hint);

}  // namespace moonscope::window
