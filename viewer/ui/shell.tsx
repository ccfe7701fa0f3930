// What every page has: its header, and the reader's language and theme.

import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { type Language, Speaker } from '../text/speaker.ts';
import { Icon } from './icon.tsx';
import logo from './logo.svg';

const SpeakerContext = createContext(new Speaker('en'));
export const useSpeaker = () => useContext(SpeakerContext);

/** A choice that is remembered where the browser allows storage, which it need not for a file. */
function usePreference<Value extends string>(name: string, usual: Value, other: Value) {
  const key = `gyre.${name}`;
  const [value, setValue] = useState(() => {
    try {
      return localStorage.getItem(key) === other ? other : usual;
    } catch {
      return usual;
    }
  });
  const toggle = () => {
    const next = value === usual ? other : usual;
    setValue(next);
    try {
      localStorage.setItem(key, next);
    } catch {}
  };
  return [value, toggle] as const;
}

export function Shell({ header, children }: { header: ComponentChildren; children: ComponentChildren }) {
  const languages: [Language, Language] = navigator.language.startsWith('zh') ? ['zh', 'en'] : ['en', 'zh'];
  const themes: [string, string] = matchMedia('(prefers-color-scheme: dark)').matches
    ? ['dark', 'light']
    : ['light', 'dark'];
  const [language, toggleLanguage] = usePreference('language', ...languages);
  const [theme, toggleTheme] = usePreference('theme', ...themes);
  const say = useMemo(() => new Speaker(language), [language]);
  useLayoutEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
    document.documentElement.style.colorScheme = theme;
  }, [language, theme]);

  return (
    <SpeakerContext.Provider value={say}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" />
          gyre
        </h1>
        <div class="masthead-middle">{header}</div>
        <div class="preferences">
          <button type="button" id="language" class="quiet" onClick={toggleLanguage}>
            {say.text('otherLanguage')}
          </button>
          <button type="button" id="theme" class="quiet" aria-label={say.text('theme')} onClick={toggleTheme}>
            <Icon name="theme" />
          </button>
        </div>
      </header>
      {children}
    </SpeakerContext.Provider>
  );
}
