import { Glossary } from "../guide/Glossary";
import { manifest } from "../runtime/manifest";
import { language, theme } from "../state/asked";
import { set, t } from "../state/link";
import { Icon, IconButton } from "../ui/Icon";
import { PlaceLink } from "../ui/PlaceLink";
import { Menu } from "./Menu";

export function Languages() {
  const others = Object.keys(manifest.editions).filter((each) => each !== language.value);
  return (
    <>
      {others.map((each, index) => (
        <button
          type="button"
          class="quiet"
          key={index} // so that the button that was pressed keeps the focus
          lang={each}
          data-language={each}
          onClick={() => set({ lang: each })}
        >
          {manifest.editions[each].strings["page.language"]}
        </button>
      ))}
    </>
  );
}

function switchTheme(): void {
  const isSystemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = theme.value === "dark" || (theme.value !== "light" && isSystemDark);
  set({ theme: isDark ? "light" : "dark" });
}

export function Header() {
  return (
    <header class="masthead">
      <PlaceLink class="brand" to="" aria-label={t("page.home")}>
        <Icon path="M2 6c2 8 5 10 7.5-3C11 14 13 17 18 17" />
        <span>Descent Lab</span>
      </PlaceLink>
      <Menu />
      <Languages />
      <Glossary isIcon />
      <IconButton
        path="M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z"
        title={t("page.theme")}
        onClick={switchTheme}
      />
    </header>
  );
}
