// drop_file WINDOW PATH: drops a file on an X window, as a file manager would (the XDND protocol).
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { XDND_VERSION = 5, PATIENCE_SECONDS = 60 };

static Atom atom(Display *display, const char *name)
{
    return XInternAtom(display, name, False);
}

static void tell(Display *display, Window from, Window to, const char *what, long flags, long datum)
{
    XClientMessageEvent message = {.type = ClientMessage,
                                   .window = to,
                                   .message_type = atom(display, what),
                                   .format = 32,
                                   .data.l = {(long)from, flags, datum}};
    XSendEvent(display, to, False, NoEventMask, &(XEvent){.xclient = message});
}

int main(int argc, char **argv)
{
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return 2;
    alarm(PATIENCE_SECONDS);
    Window target = strtoul(argv[1], NULL, 10);
    Window own = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), own, CurrentTime);
    tell(display, own, target, "XdndEnter", XDND_VERSION << 24,
         (long)atom(display, "text/uri-list"));
    tell(display, own, target, "XdndDrop", 0, CurrentTime);

    XEvent event;
    do
        XNextEvent(display, &event);
    while (event.type != SelectionRequest);
    const XSelectionRequestEvent *asked = &event.xselectionrequest;
    char list[4200];
    int size = snprintf(list, sizeof list, "file://%.4096s\r\n", argv[2]);
    XChangeProperty(display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
                    (unsigned char *)list, size);
    XSelectionEvent answer = {.type = SelectionNotify,
                              .requestor = asked->requestor,
                              .selection = asked->selection,
                              .target = asked->target,
                              .property = asked->property};
    XSendEvent(display, asked->requestor, False, NoEventMask, &(XEvent){.xselection = answer});
    do
        XNextEvent(display, &event);
    while (event.type != ClientMessage);
    XCloseDisplay(display);
    return 0;
}
