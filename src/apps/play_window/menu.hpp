#pragma once

#include "apps/play/session.hpp"
#include "apps/play_window/pen.hpp"

namespace troupe::play {

/// A list of pages at the left and the open page at the right. Drawing lays out the controls that input then uses.
class Menu {
public:
    /// In the order listed. The first and the last have no page, and act at once.
    enum class Page : std::uint8_t { Resume, Save, Load, Backlog, Rewind, Settings, Keys, Quit };

    explicit Menu(Session& session) : session_(session) {}

    void open(Page page);
    void close();
    [[nodiscard]] bool isOpen() const { return open_; }
    [[nodiscard]] bool wantsToQuit() const { return quits_; }

    void draw(Pen& pen);

    void press(std::string_view key);
    /// Both take a point in the pen's units.
    void hover(ScreenPoint point);
    void click(ScreenPoint point);
    void scroll(int notches);

private:
    struct Control {
        ScreenRect rect;
        /// Takes -1 or 1, which matters only to a control that `steps` through values.
        std::function<void(int)> act;
        bool steps = false;
    };
    static constexpr std::size_t pageCount = 8;

    void turnTo(Page page);
    void activate(std::size_t control, int direction);
    void moveFocus(double x, double y);
    /// Says whether it has the focus.
    bool add(Control control);

    // menu_pages.cpp

    void readSlots();
    void useSlot(const Slot& slot);
    void drawSlots(Pen& pen, const ScreenRect& area);
    void drawBacklog(Pen& pen, const ScreenRect& area);
    void drawRewind(Pen& pen, const ScreenRect& area);
    void drawSettings(Pen& pen, const ScreenRect& area);
    static void drawKeys(Pen& pen, const ScreenRect& area);

    Session& session_;
    bool open_ = false;
    bool quits_ = false;
    Page page_ = Page::Resume;
    /// The pages' names, then what the open page has.
    std::vector<Control> controls_;
    std::size_t focus_ = 0;
    std::vector<Slot> slots_;
    std::map<std::string, stage::Image> pictures_;
    /// The slot that one more press will save over.
    std::string replacing_;
    /// How many of the newest entries are below the backlog's bottom edge.
    std::size_t scrolled_ = 0;
    bool showsOldest_ = true;
};

} // namespace troupe::play
