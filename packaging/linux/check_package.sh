#!/bin/bash
# Runs as root inside a bare chroot, where verify.py has left package.deb and portable.tar.gz in /tmp.
set -euo pipefail
trap 'echo "Failed at line $LINENO of check_package.sh: $BASH_COMMAND" >&2' ERR
export DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8

quiet_apt() {
    apt-get --yes --no-install-recommends -oDpkg::Options::=--force-unsafe-io "$@" >/tmp/apt.log 2>&1 ||
        { cat /tmp/apt.log >&2; return 1; }
}
as_user() { setpriv --reuid=1000 --regid=1000 --clear-groups "$@"; }
user_files() { find "$HOME" -type f -exec sha256sum {} + | sort; }

echo "==> Installing the package with only its dependencies"
quiet_apt update
quiet_apt install /tmp/package.deb
install -d -o 1000 -g 1000 "$HOME"
cd "$HOME"

echo "==> Looking for libraries that are missing"
missing=$(
    find /usr/lib/dorms-desktop -type f -name '*.so*' ! -name libqgtk3.so \
        -exec env LD_LIBRARY_PATH=/usr/lib/dorms-desktop/_internal ldd {} + | grep 'not found' || true
)
[[ -z $missing ]] || { echo "$missing" >&2; false; }

echo "==> Self-testing as an ordinary user, offscreen and on X11"
QT_QPA_PLATFORM=offscreen as_user dorms-desktop --self-test
QT_QPA_PLATFORM=xcb as_user dorms-desktop --self-test
as_user dorms new "Our campaign.dorms" --sample
as_user dorms print "Our campaign.dorms" -o party.pdf

echo "==> Checking the menu entry and the file type"
quiet_apt install desktop-file-utils shared-mime-info
desktop-file-validate /usr/share/applications/dorms-desktop.desktop
grep -q 'application/x-dorms-campaign:\*.dorms' /usr/share/mime/globs2
grep -q 'application/x-dorms-campaign=dorms-desktop.desktop' /usr/share/applications/mimeinfo.cache

echo "==> Removing it"
before=$(user_files)
quiet_apt purge dorms-desktop
[[ -z $(find /usr /etc -iname '*dorms*') ]]
[[ $(user_files) == "$before" ]]

echo "==> Self-testing the portable build, without the libraries that it carries"
quiet_apt purge libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-util1 libxcb-render-util0
as_user tar -xzf /tmp/portable.tar.gz
QT_QPA_PLATFORM=xcb as_user dorms-desktop/dorms-desktop --self-test
